import { execFile } from 'node:child_process';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { startPgBouncer, startPostgres } from '#devstack';
import { grantServingRole, migrate, rebuildLedger, SYSTEM, verifyLedger } from '#ledger';
import { describeWith } from '../../libs/devstack/testing/index.js';
import { openLedger, sql } from '../../libs/ledger/testing/ledgers.js';
import { codeOf, plainHttp } from '../api/raw.js';
import { startStack } from '../support/index.js';

const stack = await startStack({ brokers: 0 });
afterAll(stack.stop);
const readiness = async (broker) => (await plainHttp(broker, 'GET /readyz')).body;

function scratchDir(): string {
  const dir = mkdtempSync(join(tmpdir(), 'hostledger-'));
  chmodSync(dir, 0o755);
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  return dir;
}

it('is not ready while the database is read-only, still answers queries, and is ready again unasked', async () => {
  const broker = await stack.addBroker();
  onTestFinished(broker.close);
  const admin = await stack.client(stack.adminConfig, { retry: false });
  const readOnly = (value: string) =>
    sql(stack.postgres.url, `alter database hostledger set default_transaction_read_only = ${value}`);
  await readOnly('on');
  await sql(stack.postgres.url, `select pg_terminate_backend(pid) from pg_stat_activity where datname = 'hostledger'`);
  await expect.poll(() => readiness(broker)).toMatchObject({ ok: false, ledger: false, readOnly: true });
  await expect.poll(() => codeOf(admin.pools.list())).toBe('ok');
  expect((await plainHttp(broker, 'GET /readyz')).status).toBe(503);

  await readOnly('off');
  await expect.poll(() => readiness(broker)).toEqual({ ok: true, ledger: true, nats: true, draining: false });
  expect(await codeOf(admin.pools.apply({ name: 'writable' }))).toBe('ok');
});

(await describeWith('pgbouncer'))('behind PgBouncer in session mode', () => {
  it('migrates, serves commands, history, tokens and watches across replicas, verifies and rebuilds', async () => {
    const { url, stop } = await startPgBouncer({ dir: scratchDir(), databaseUrl: stack.databaseUrl });
    onTestFinished(stop);
    await stack.postgres.createDatabase('second');
    expect((await migrate({ url: url.replace(/hostledger$/, 'second') })).ran).toContain('0001-ledger');
    const clientOfNewBroker = async () => {
      const broker = await stack.addBroker({ HOSTLEDGER_DATABASE_URL: url });
      onTestFinished(broker.close);
      expect(await readiness(broker)).toMatchObject({ ok: true });
      return stack.client(stack.adminConfig, { transport: 'http', broker, retry: false });
    };
    const [here, there] = [await clientOfNewBroker(), await clientOfNewBroker()];

    const watch = there.events.watch({ type: 'HostRegistered', waitMs: 30_000 });
    await here.hosts.register({ name: 'n1' });
    expect((await watch).items).toHaveLength(1);
    expect((await there.audit.custody({ host: 'n1' })).host.name).toBe('n1');
    await rebuildLedger({ url });
    expect(await verifyLedger({ url })).toMatchObject({ ok: true });
  });
});

describe('roles.sql', () => {
  it.each([
    ['a superuser', 'superuser'],
    ['an admin who is none', 'createrole createdb'],
  ])('can be run twice by %s, and gives roles that migrate and serve', async (_, rights) => {
    const postgres = await startPostgres({ dir: join(scratchDir(), 'postgres'), durable: false });
    onTestFinished(postgres.stop);
    await sql(postgres.url, `create role keeper login ${rights} password 'keeper'`);
    const urlOf = (username: string, password: string, database = 'hostledger') =>
      Object.assign(new URL(postgres.databaseUrl(database)), { username, password }).href;
    const script = new URL('../../deploy/roles.sql', import.meta.url).pathname;
    const run = (env: object) =>
      promisify(execFile)(
        join(postgres.binDir, 'psql'),
        ['-X', urlOf('keeper', 'keeper', 'postgres'), '--file', script],
        {
          env: { PATH: process.env.PATH, ...env },
        },
      );

    await expect(run({ OWNER_PASSWORD: 'old' })).rejects.toThrow('set OWNER_PASSWORD and BROKER_PASSWORD');
    expect(await sql(postgres.url, `select from pg_roles where rolname like 'hostledger%'`)).toEqual([]);
    await run({ OWNER_PASSWORD: 'old', BROKER_PASSWORD: 'old' });
    await migrate({ url: urlOf('hostledger_owner', 'old') });
    await run({ OWNER_PASSWORD: "it's", BROKER_PASSWORD: 'new' });
    await grantServingRole({ url: urlOf('hostledger_owner', "it's") }, 'hostledger_broker');

    const ledger = await openLedger(urlOf('hostledger_broker', 'new'));
    await ledger.execute(SYSTEM, 'hosts.register', { name: 'n1' });
    await ledger.pruner.prune();
    expect(ledger.ready).toBe(true);
    await sql(urlOf('hostledger_owner', "it's"), 'revoke insert on events from hostledger_broker');
    await expect.poll(() => ledger.ready).toBe(false);
  });
});
