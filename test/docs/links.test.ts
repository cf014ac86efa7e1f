import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { read, root } from './markdown.js';

const pagesIn = (dir: string) =>
  (existsSync(join(root, dir)) ? readdirSync(join(root, dir)) : [])
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(dir, name));
const pages = ['.', 'docs', 'examples'].flatMap(pagesIn);

const prose = (page: string) => read(page).replace(/^ *```.*?^ *```/gms, '');

/** As GitHub makes them. */
const anchorsOf = (page: string) =>
  [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title!
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page: string) =>
  [
    ...prose(page)
      .replace(/`[^`\n]*`/g, '')
      .matchAll(/\]\(([^)\s]+)|^\[[^\]]+\]: (\S+)/gm),
  ]
    .map(([, inline, defined]) => (inline ?? defined)!)
    .filter((link) => !/^[a-z]+:/.test(link));

function resolves(page: string, link: string) {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), decodeURI(path)) : page;
  if (target.startsWith('..') || !existsSync(join(root, target))) return false;
  return !anchor || !target.endsWith('.md') || anchorsOf(target).includes(anchor);
}

it.each(pages)('every relative link in %s resolves', (page) => {
  expect(linksOf(page).filter((link) => !resolves(page, link))).toEqual([]);
});

it('tells a missing page or heading from one that is there', () => {
  const links = ['../README.md#quick-start', '../README.md#slow-start', '#helm', '#rudder', 'absent.md'];
  expect(links.filter((link) => resolves('docs/deploying.md', link))).toEqual(['../README.md#quick-start', '#helm']);
});

it('lists every page of the manual in the README', () => {
  expect(pagesIn('docs').filter((page) => !linksOf('README.md').includes(page))).toEqual([]);
});
