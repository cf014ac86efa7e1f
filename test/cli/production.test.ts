import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { freePort, startNats, startPostgres } from '#devstack';
import { tempDirs } from '../../libs/devstack/testing/index.js';
import { hostledger, inProcess, inProcessJson, start } from './run.js';

const cwd = tempDirs()();

it('goes from init to a broker that serves, and replaces a lost admin', async () => {
  const postgres = await startPostgres({ dir: join(cwd, 'postgres'), durable: false });
  onTestFinished(() => postgres.stop());
  expect((await hostledger('init --keys-dir keys', { cwd })).stdout).toContain('No admin was made');
  const natsConfig = readFileSync(join(cwd, 'keys/nats-server.conf'), 'utf8');
  const nats = await startNats({ dir: join(cwd, 'nats'), config: natsConfig });
  onTestFinished(() => nats.stop());
  const env = {
    HOSTLEDGER_KEYS_DIR: 'keys',
    HOSTLEDGER_NATS_URL: nats.url,
    HOSTLEDGER_DATABASE_URL: await postgres.createDatabase('ledger'),
    HOSTLEDGER_HTTP_PORT: String(await freePort()),
  };
  const run = (line: string) => hostledger(line, { cwd, env });

  expect(await run('init')).toMatchObject({ status: 0, stdout: expect.stringContaining('admin.json') });
  expect(await run('init --save again.json')).toMatchObject({ status: 0, stdout: expect.stringContaining('already') });
  expect(existsSync(join(cwd, 'again.json'))).toBe(false);
  expect(await inProcessJson('migrate', { env })).toEqual({ ran: [] });

  const broker = start('serve', { cwd, env });
  await broker.waitFor(/serving/);
  expect((await run('--config admin.json pool list --transport http')).stdout).toMatch(/default +required/);
  expect((await run('init --admin admin-2 --replace admin --save second.json')).status).toBe(0);
  expect((await run('--config second.json principal list')).stdout).toMatch(/admin +admin +- +Revoked/);
  expect((await broker.stop()).status).toBe(0);
});

it.each([
  ['serve', /HOSTLEDGER_DATABASE_URL.*HOSTLEDGER_NATS_URL.*HOSTLEDGER_KEYS_DIR/s],
  ['agent', /HOSTLEDGER_CONFIG.*HOSTLEDGER_KUBECONFIG/s],
])('names every setting that %s lacks', async (command, mistakes) => {
  expect(await hostledger(command)).toMatchObject({ status: 1, stderr: expect.stringMatching(mistakes) });
});

it('names a database that is away, and not its password', async () => {
  const address = `127.0.0.1:${await freePort()}`;
  const { stderr } = await inProcess('migrate', {
    env: { HOSTLEDGER_DATABASE_URL: `postgres://u:secret@${address}/d` },
  });
  expect(stderr).toContain(`cannot use the database at ${address}/d`);
  expect(stderr).not.toContain('secret');
});
