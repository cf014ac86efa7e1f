import { cpSync, existsSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { describeWith, KUBERNETES, tempDirs } from '../../libs/devstack/testing/index.js';
import { run } from '../deploy/shell.js';
import { entryPoint } from '../deploy/stand-in.js';
import { read, root } from '../docs/markdown.js';
import { expectCompleteServer, startDev } from './dev.js';
import { quickNpm } from './installed.js';

const newDir = tempDirs();
const steps = read('deploy/Dockerfile')
  .split('\n')
  .filter((line) => /^[A-Z]/.test(line))
  .map((line) => line.split(' '));

(await describeWith(...KUBERNETES))("the Dockerfile's steps, with a folder for each stage", () => {
  const context = newDir();
  const stages = new Map<string | undefined, string>();
  let [stage, workdir] = ['', ''];

  function copy(words: string[]) {
    const from = words[0]!.startsWith('--from=') ? stages.get(words.shift()!.slice('--from='.length))! : context;
    const target = words.pop()!;
    for (const source of words) {
      const to = join(workdir, target, target.endsWith('/') ? basename(source) : '');
      cpSync(join(from, source), to, { recursive: true, verbatimSymlinks: true });
    }
  }

  /** Absolute paths move into the stage's folder, and nothing is given to another user. */
  const confined = (words: string[]) =>
    words
      .map((word) => (word.startsWith('/') ? `'${join(stage, word)}'` : word))
      .join(' ')
      .replace(/ -[og] \d+/g, '');

  beforeAll(async () => {
    for (const [, path] of read('.dockerignore').matchAll(/^!(.*)/gm)) {
      cpSync(join(root, path!), join(context, path!), { recursive: true });
    }
    for (const [instruction, ...words] of steps) {
      if (instruction === 'FROM') {
        stages.set(words[2], (stage = newDir()));
        mkdirSync(join(stage, 'usr/local/bin'), { recursive: true });
      }
      if (instruction === 'WORKDIR') mkdirSync((workdir = join(stage, words[0]!)), { recursive: true });
      if (instruction === 'COPY') copy(words);
      if (instruction === 'RUN') await run(['sh', '-c', confined(words)], { cwd: workdir, env: quickNpm });
    }
  });

  it('leave out the sources and the build tools', () => {
    const paths = ['dist', 'apps', 'node_modules/typescript', 'node_modules/vite', 'node_modules/react'];
    expect(paths.filter((path) => existsSync(join(workdir, path)))).toEqual(['dist']);
  });

  it("have one Fastify, so that no scanner finds Nest's older one", async () => {
    const copies = await run(['find', 'node_modules', '-path', '*node_modules/fastify/package.json'], { cwd: workdir });
    expect(copies).toBe('node_modules/fastify/package.json\n');
  });

  it('leave an entry point that runs a broker, its console and an agent', async () => {
    const cwd = newDir();
    const { shell } = await startDev([join(stage, 'usr/local/bin', entryPoint[0]!)], cwd);
    const { httpUrl } = JSON.parse(await shell('cat .hostledger/admin.json'));
    expect(await (await fetch(httpUrl)).text()).toContain('/assets/');
    await expectCompleteServer(httpUrl, cwd);
    expect(await shell('. .hostledger/env', 'kubectl get baremetalclaims -n team-a')).toMatch(/^demo +Bound/m);
  });
});
