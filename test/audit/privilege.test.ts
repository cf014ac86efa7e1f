import { randomUUID } from 'node:crypto';
import { afterAll, expect, it } from 'vitest';
import { createAdmin, readSettings } from '#broker';
import { grantServingRole, verifyLedger } from '#ledger';
import { sql } from '../../libs/ledger/testing/ledgers.js';
import { hostledger } from '../cli/run.js';
import { pgProgram } from '../faults/dumps.js';
import { startStack } from '../support/index.js';

const stack = await startStack({ brokers: 0 });
afterAll(stack.stop);

// Neither role is a superuser, as on a managed Postgres.
const urlOf = (username: string) =>
  Object.assign(new URL(stack.databaseUrl), { username, password: 'test', pathname: '/owned' }).href;
const [owner, server] = [urlOf('owner'), urlOf('Serve-1')];
await stack.sql(`create role owner login password 'test'; create role "Serve-1" login password 'test'`);
await stack.sql('create database owned owner owner');
const migrated = await hostledger('migrate --serving-role Serve-1', { env: { HOSTLEDGER_DATABASE_URL: owner } });

it('runs a broker as the serving role, through every table that it writes', async () => {
  expect(migrated).toMatchObject({ status: 0, stdout: expect.stringContaining('Serve-1 may serve') });
  const env = { HOSTLEDGER_DATABASE_URL: server };
  const config = await createAdmin(readSettings({ ...stack.env, ...env }));
  const broker = await stack.addBroker(env);
  const admin = await stack.client(config, { transport: 'http', broker, retry: false });
  const [east, west] = ['east', 'west'].map((cluster) => ({ cluster, namespace: 'a' }));
  for (const name of ['east', 'west', 'west']) await admin.clusters.apply({ name });
  const agent = await admin.agents.connect({ cluster: 'west', instance: randomUUID(), clusterUid: 'west' });
  await admin.tenants.apply({ name: 'a', namespaces: [east, west] });
  const importId = randomUUID();
  await admin.imports.stage({
    importId,
    chunk: 0,
    entries: [{ host: { name: 'n1', bootMACAddress: '52:54:00:00:00:01' } }],
  });
  await admin.imports.commit({ importId, chunks: 1 });
  await admin.hosts.update({ name: 'n1', bootMACAddress: '52:54:00:00:00:02' });
  const { id } = await admin.claims.create({ tenant: 'a', name: 'one', target: east });
  const move = await admin.moves.start({ from: east, to: west });
  const reports = [
    { kind: 'arrived' as const, claimId: id, namespace: 'a', objectUid: 'uid' },
    { kind: 'moveCopied' as const, moveId: move.id },
  ];
  await admin.agents.report({ cluster: 'west', epoch: agent.epoch, reports });
  await admin.moves.finish({ id: move.id, reason: 'east is gone' });
  await admin.claims.release({ id, force: true, reason: 'done' });
  await admin.hosts.retire({ name: 'n1', reason: 'old' });
  await admin.principals.create({ name: 'twice', role: 'auditor' });
  await expect(admin.principals.create({ name: 'twice', role: 'auditor' })).rejects.toMatchObject({ code: 'Conflict' });

  expect((await admin.audit.custody({ host: 'n1' })).items.slice(3, 6)).toMatchObject([
    { kind: 'Bound', target: east },
    { kind: 'Moved', target: west },
    { kind: 'Forced', reason: 'east is gone' },
  ]);
  expect(await verifyLedger({ url: server })).toMatchObject({ ok: true });
  expect(stack.logs.join()).not.toContain('permission denied');
});

it('lets the serving role take a backup', async () => {
  expect(await pgProgram(stack.postgres, 'pg_dump', server)).toContain('COPY public.kysely_migration ');
});

it.each([
  `update events set type = 'x'`,
  'delete from events',
  'truncate events',
  'alter table events disable trigger append_only',
  'drop table events',
  'drop function refuse_change cascade',
  'set session_replication_role = replica',
  'delete from holdings',
  'update holdings set tenant_id = host_id',
  'delete from event_links',
  `update head set migration = 'x'`,
  'delete from kysely_migration',
  'create table mine ()',
])('refuses the serving role: %s', async (statement) => {
  await expect(sql(server, statement)).rejects.toMatchObject({ code: '42501' });
});

it('grants the tables of later migrations too, and takes back what is too much', async () => {
  await sql(owner, 'create table later (n int); grant all on events to "Serve-1"');
  expect(await sql(server, 'insert into later values (1) returning n')).toEqual([{ n: 1 }]);
  await grantServingRole({ url: owner }, 'Serve-1');
  await expect(sql(server, 'delete from events')).rejects.toMatchObject({ code: '42501' });
});

it('refuses a role that is missing, or that could change events all the same', async () => {
  await stack.sql('create role deputy in role owner; create role writer in role pg_write_all_data');
  await expect(grantServingRole({ url: owner }, 'nobody"; --')).rejects.toThrow('there is no database role');
  for (const role of ['owner', 'deputy'])
    await expect(grantServingRole({ url: owner }, role)).rejects.toThrow('role of its own');
  await expect(grantServingRole({ url: owner }, 'writer')).rejects.toThrow('can change events');
});
