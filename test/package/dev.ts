import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { startProcess } from '#devstack';
import { isolation, run } from '../deploy/shell.js';

/** Runs `hostledger dev` in `cwd` until the test ends. `shell` is a second terminal there. */
export async function startDev([command, ...args]: string[], cwd: string) {
  const dev = await startProcess({
    name: 'hostledger dev',
    command: command!,
    args: [...args, 'dev'],
    cwd,
    env: { ...isolation, NODE_OPTIONS: `--import=${new URL('record-fastify.js', import.meta.url)}` },
    logFile: join(cwd, 'dev.log'),
    ready: /^ready/m,
  });
  onTestFinished(async () => void (await dev.stop()));
  const env = { KUBECACHEDIR: join(cwd, 'kubectl-cache') };
  return { shell: (...lines: string[]) => run(['bash', '-ec', ['exec 2>&1', ...lines].join('\n')], { cwd, env }) };
}

/** Checks the HTTP server of the `startDev` in `cwd`: it has the reference page's viewer, and a Fastify with its fixes. */
export async function expectCompleteServer(httpUrl: string, cwd: string) {
  const viewer = await fetch(`${httpUrl}/docs/viewer.js`);
  expect([viewer.status, (await viewer.text()).includes('rapi-doc')]).toEqual([200, true]);
  const version = readFileSync(join(cwd, `fastify-${new URL(httpUrl).port}`), 'utf8');
  const isFixed = version.localeCompare('5.12.10', 'en', { numeric: true }) >= 0;
  expect(isFixed, `Fastify ${version} serves HTTP`).toBe(true);
  // Fastify before 5.12.2 hands this to a not-found handler, with no hook or error handler around it.
  const malformed = await fetch(`${httpUrl}/v1/hosts/%zz`, { method: 'OPTIONS' });
  expect(await malformed.json()).toMatchObject({ code: 'Invalid', detail: 'the URL is malformed' });
  // An installed Nest has its own copy of Fastify, and must still work with the instance of the other.
  const statuses = ['/openapi.json', '/nothing', '/v1/hosts', '/v1/nothing'].map(
    async (path) => (await fetch(httpUrl + path)).status,
  );
  expect(await Promise.all(statuses)).toEqual([200, 404, 401, 400]);
}
