import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { startProcess } from '#devstack';
import { describeWith, KUBERNETES, tempDirs } from '../../libs/devstack/testing/index.js';
import { isolation, run } from '../deploy/shell.js';
import { commandsUnder, root } from './markdown.js';

const newDir = tempDirs();

(await describeWith(...KUBERNETES))("the README's quick start", () => {
  it('does what it says', async () => {
    const cwd = newDir();
    // What `npm start` becomes. Its build is left out, since other tests are using the last one.
    const dev = await startProcess({
      name: 'hostledger dev',
      command: process.execPath,
      args: [join(root, 'dist/apps/cli/main.js'), 'dev'],
      cwd,
      env: isolation,
      logFile: join(cwd, 'dev.log'),
      ready: /^ready/m,
    });
    onTestFinished(async () => void (await dev.stop()));

    const script = ['exec 2>&1', ...commandsUnder('README.md', 'Quick start')].join('\n');
    const output = await run(['bash', '-ec', script], { cwd, env: { KUBECACHEDIR: join(cwd, 'kubectl-cache') } });
    expect(output).toMatch(/^trial +Bound/m);
    expect(output).toMatch(/cannot register twin.*r9-n01.*^refused$/ms);
    expect(output.split(/^refused$/m)[1]).toMatch(/registered.*trial.*releas/is);
  }, 240_000);
});
