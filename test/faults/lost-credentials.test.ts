import { join } from 'node:path';
import { connect as connectNats, credsAuthenticator } from 'nats';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import type { ClientConfig } from '#contracts';
import { type Stack, startStack } from '../support/index.js';
import { pgProgram } from './dumps.js';

let stack: Stack;
let lost: ClientConfig;
let made: ClientConfig;
let kept: ClientConfig;
const LONG = 'x'.repeat(63);

beforeAll(async () => {
  stack = await startStack();
  const { admin, postgres, databaseUrl } = stack;
  for (const name of ['a', 'b']) await admin.tenants.apply({ name });
  kept = await admin.principals.create({ name: 'kept', role: 'auditor' });
  const dump = join(stack.dir, 'backup.dump');
  await pgProgram(postgres, 'pg_dump', '--format=custom', `--file=${dump}`, databaseUrl);
  lost = await admin.principals.create({ name: 'ci', role: 'tenant', tenant: 'a' });
  for (const broker of stack.brokers.splice(0)) await broker.close();
  await pgProgram(postgres, 'pg_restore', '--clean', '--create', `--dbname=${postgres.url}`, dump);
  await Promise.all([stack.addBroker(), stack.addBroker()]);
  await admin.ledger.resume({ reason: 'only a principal was lost' });
  made = await admin.principals.create({ name: 'ci', role: 'tenant', tenant: 'b' });
});
afterAll(() => stack?.stop());

const selfOf = async (config: ClientConfig, transport: 'nats' | 'http' = 'nats') =>
  (await stack.client(config, { transport, broker: stack.brokers[0] })).principals.self();

it.each(['nats', 'http'] as const)(
  'refuses a lost credential over %s, though its name is in use again',
  async (how) => {
    await expect(selfOf(lost, how)).rejects.toMatchObject({ code: 'Unauthenticated' });
    expect(await selfOf(made, how)).toMatchObject({ name: 'ci', tenant: 'b' });
    expect(await selfOf(kept, how)).toMatchObject({ name: 'kept' });
  },
);

it('gives the new principal an inbox that the lost credential cannot read', async () => {
  const nats = await connectNats({
    servers: lost.natsUrl,
    authenticator: credsAuthenticator(Buffer.from(lost.natsCreds!)),
  });
  onTestFinished(() => nats.close());
  expect(made.principal).not.toBe(lost.principal);
  await expect(nats.subscribe(`_INBOX_${made.principal}.>`)[Symbol.asyncIterator]().next()).rejects.toThrow(
    'Permissions Violation',
  );
});

it('serves a new principal at once on every replica, whatever the length of its name, and records that name', async () => {
  const config = await stack.admin.principals.create({ name: LONG, role: 'operator' });
  const client = await stack.client(config, { transport: 'nats' });
  await Promise.all([1, 2, 3, 4].map((n) => client.hosts.register({ name: `n${n}` })));
  expect((await stack.admin.events.list({ actor: LONG })).items).toHaveLength(4);
});
