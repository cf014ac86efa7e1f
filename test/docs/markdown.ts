import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

export const read = (path: string) => readFileSync(join(root, path), 'utf8');

/** The commands of the first shell block under a heading. A line that ends in a backslash goes on in the next. */
export function commandsUnder(page: string, heading: string): string[] {
  const section = read(page).split(new RegExp(`^#+ ${heading}\n`, 'm'))[1];
  const block = /```sh\n(.*?)```/s.exec(section ?? '')?.[1];
  if (!block) throw new Error(`${page} has no commands under "${heading}"`);
  return block.split(/(?<!\\)\n/).filter((line) => line.trim() && !line.startsWith('#'));
}
