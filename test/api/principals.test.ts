import { decode } from '@nats-io/jwt';
import { afterAll, describe, expect, it } from 'vitest';
import { createAdmin, readSettings } from '#broker';
import { startStack, transports } from '../support/index.js';
import { codeOf, openWatches, refusalOf, times } from './raw.js';

const stack = await startStack({ brokers: 2, env: { HOSTLEDGER_LOG_LEVEL: 'debug' } });
afterAll(stack.stop);
const { admin, brokers } = stack;
await admin.tenants.apply({ name: 'a' });
const ofTenant = { role: 'tenant', tenant: 'a' } as const;
const watches = async () => (await openWatches(brokers[0]!)) + (await openWatches(brokers[1]!));
const hashes = async () => (await stack.sql('select from token_hashes')).length;

/** Over NATS, and over HTTP to each replica. */
const everyWay = (config: Parameters<typeof stack.client>[0]) =>
  Promise.all([stack.client(config), ...brokers.map((broker) => stack.client(config, { transport: 'http', broker }))]);

describe('a new principal', () => {
  it('leaves its secrets in no table and no log', async () => {
    const config = await stack.principal(ofTenant);
    for (const client of await everyWay(config)) expect((await client.principals.self()).tenant).toBe('a');
    const tables = await stack.sql(`select tablename from pg_tables where schemaname = 'public'`);
    const rows = await Promise.all(tables.map(({ tablename }) => stack.sql(`select t::text from "${tablename}" t`)));
    const kept = JSON.stringify([rows, stack.logs]);
    expect(kept).toContain(config.id);
    const secrets = [
      config.token!,
      ...config.natsCreds!.match(/^[\w.-]{50,}$/gm)!,
      new URL(stack.databaseUrl).password,
    ];
    expect(secrets.map((secret) => kept.includes(secret))).toEqual([false, false, false, false]);
  });

  it('is shown without secrets in a repeat, whose first secrets still work', async () => {
    const request = { ...ofTenant, name: 'repeated', requestId: 'create' };
    const before = await hashes();
    const both = await times(2, () => admin.principals.create(request));
    const { token, natsCreds, ...rest } = both.find((one) => one.token)!;
    expect(both.find((one) => !one.token)).toEqual({ ...rest, httpUrl: expect.any(String) });
    for (const client of await everyWay({ ...rest, token, natsCreds }))
      expect(await codeOf(client.claims.list())).toBe('ok');
    expect(await codeOf(admin.principals.create({ ...request, requestId: 'another' }))).toBe('Conflict');
    expect(await hashes()).toBe(before + 1);
  });

  it('is told the public addresses', async () => {
    const addresses = { natsUrl: 'tls://nats.example.com:4222', httpUrl: 'https://ledger.example.com' };
    const env = { HOSTLEDGER_PUBLIC_NATS_URL: addresses.natsUrl, HOSTLEDGER_PUBLIC_HTTP_URL: addresses.httpUrl };
    const broker = await stack.addBroker(env);
    const client = await stack.client(stack.adminConfig, { transport: 'http', broker });
    expect(await client.principals.create({ name: 'far', role: 'auditor' })).toMatchObject(addresses);
    await brokers.pop()!.close();
  });
});

describe('revocation', () => {
  it('holds on every replica from the next request on, and leaves a second credential working', async () => {
    const [old, next] = await times(2, () => stack.principal(ofTenant));
    const [olds, nexts] = [await everyWay(old!), await everyWay(next!)];
    await Promise.all(olds.map((client) => client.claims.list()));
    const { id } = await olds[0]!.claims.create({ name: 'lasting' });
    await admin.principals.revoke({ id: old!.id });
    const codes = await Promise.all(
      olds.flatMap(({ claims }) => [claims.get({ id }), claims.release({ id })].map(codeOf)),
    );
    expect(new Set(codes)).toEqual(new Set(['Unauthenticated']));
    for (const client of nexts) expect((await client.claims.get({ id })).phase).toBe('Pending');
    expect(await codeOf(admin.principals.create({ ...ofTenant, name: old!.name }))).toBe('Conflict');
  });

  it("ends a tenant's and an agent's open watches", async () => {
    await admin.clusters.apply({ name: 'k' });
    const [tenant, agent] = [await stack.principal(ofTenant), await stack.principal({ role: 'agent', cluster: 'k' })];
    const { epoch, head } = await admin.agents.connect({ cluster: 'k', instance: agent.id, clusterUid: 'k' });
    // Longer than the test may take, were the wait not ended.
    const [waitMs, options] = [60_000, { retry: false }];
    const codes: string[] = [];
    const follow = (call: Promise<unknown>) => void codeOf(call).then((code) => codes.push(code));
    for (const { events } of await everyWay(tenant)) follow(events.watch({ after: head.position, waitMs }, options));
    for (const { agents } of await everyWay(agent)) follow(agents.desired({ epoch, waitMs }, options));
    await expect.poll(watches).toBe(6);
    await Promise.all([tenant, agent].map(({ id }) => admin.principals.revoke({ id })));
    await expect.poll(() => codes, { timeout: 30_000 }).toEqual(Array(6).fill('Unauthenticated'));
  });
});

it('ends a credential and its watch at its expiry', async () => {
  // On a busy machine an expiry can pass before the principal is made.
  const brief = (ms: number): ReturnType<typeof stack.principal> =>
    stack
      .principal({ role: 'auditor', expiresAt: new Date(Date.now() + ms).toISOString() })
      .catch((error) => (error.details?.field === 'expiresAt' ? brief(ms * 2) : Promise.reject(error)));
  const config = await brief(750);
  const expiresAt = config.expiresAt!;
  const client = await stack.client(config, { transport: 'http' });
  const refusal = await refusalOf(client.events.watch({ type: 'HostRetired', waitMs: 60_000 }));
  expect(refusal).toMatchObject({ code: 'Unauthenticated', message: expect.stringContaining('expired') });
  expect(Date.now() - Date.parse(expiresAt)).toBeLessThan(30_000);
  expect(decode(config.natsCreds!.split('\n')[1]!).exp).toBe(Math.ceil(Date.parse(expiresAt) / 1000));
});

describe('the last admin', () => {
  const settings = readSettings(stack.env);

  it('cannot be revoked', async () => {
    expect(await codeOf(admin.principals.revoke({ name: 'admin' }))).toBe('FailedPrecondition');
  });

  it('is not replaced by mistake, or if the new config cannot be kept', async () => {
    expect(await codeOf(createAdmin(settings))).toBe('Conflict');
    expect(await codeOf(createAdmin(settings, { name: 'admin-2', replaces: 'admni' }))).toBe('NotFound');
    const keep = () => Promise.reject(new Error('the disk is full'));
    await expect(createAdmin(settings, { name: 'unkept', replaces: 'admin', keep })).rejects.toThrow('disk is full');
    const { items } = await admin.principals.list();
    expect(items.filter(({ role, revokedAt }) => role === 'admin' && !revokedAt).map(({ name }) => name)).toEqual([
      'admin',
    ]);
  });

  it('is replaced by someone with access to the database', async () => {
    const config = await createAdmin(settings, { name: 'admin-2', replaces: 'admin' });
    expect(await codeOf(admin.principals.self())).toBe('Unauthenticated');
    for (const transport of transports) {
      const client = await stack.client(config, { transport, broker: brokers[0] });
      const { items } = await client.events.list({ newestFirst: true, limit: 1 });
      expect(items).toMatchObject([{ type: 'PrincipalRevoked', actor: { role: 'system' } }]);
    }
  });
});
