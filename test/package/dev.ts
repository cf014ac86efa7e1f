import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { startProcess } from '#devstack';
import { isolation, run } from '../deploy/shell.js';

/** Runs `hostledger dev` in `cwd` until the test ends. `shell` is a second terminal there. */
export async function startDev([command, ...args]: string[], cwd: string) {
  const dev = await startProcess({
    name: 'hostledger dev',
    command: command!,
    args: [...args, 'dev'],
    cwd,
    env: isolation,
    logFile: join(cwd, 'dev.log'),
    ready: /^ready/m,
  });
  onTestFinished(async () => void (await dev.stop()));
  const env = { KUBECACHEDIR: join(cwd, 'kubectl-cache') };
  return { shell: (...lines: string[]) => run(['bash', '-ec', ['exec 2>&1', ...lines].join('\n')], { cwd, env }) };
}
