import { once } from 'node:events';
import { mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { createConnection } from 'node:net';
import { join } from 'node:path';
import { createAccount, createOperator, encodeAccount, encodeOperator } from '@nats-io/jwt';
import { connect } from 'nats';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { createAdmin, createKeys, natsServerConfig, readSettings } from '#broker';
import { startNats, startNatsCluster } from '#devstack';
import { startStack, transports } from '../support/index.js';
import { lockLedger } from './locked-ledger.js';
import { codeOf, metric, openWatches, plainHttp, plainNats, refusalOf, times } from './raw.js';

const stack = await startStack({ env: { HOSTLEDGER_LOG_LEVEL: 'debug' }, brokers: 0 });
afterAll(stack.stop);
const { admin, adminConfig } = stack;

async function start(env?: Record<string, string>) {
  const broker = await stack.addBroker(env);
  onTestFinished(broker.close);
  const clients = await Promise.all(
    transports.map((transport) => stack.client(adminConfig, { transport, broker, retry: false })),
  );
  const probe = async (name: string) => (await plainHttp(broker, `GET /${name}`)).status;
  return { broker, clients, probe, commands: () => metric(broker, 'hostledger_requests_in_progress{kind="commands"}') };
}

async function otherNats(name: string, options: { config?: string; port?: number } = {}) {
  const nats = await startNats({ dir: join(stack.dir, name), ...options });
  onTestFinished(() => nats.stop());
  return nats;
}

describe('a broker refuses to start', () => {
  it.each([
    ['open', '', /asks for no credentials/],
    [
      'guest',
      'authorization { users: [{ user: guest, password: guest }] }\nno_auth_user: guest',
      /asks for no credentials|does not know/,
    ],
    ['password', 'authorization { user: a, password: b }', /does not know the account/],
  ])('on a NATS server that does not check its keys: %s', async (name, config, why) => {
    await expect(stack.addBroker({ HOSTLEDGER_NATS_URL: (await otherNats(name, { config })).url })).rejects.toThrow(
      why,
    );
  });

  it('with the keys of another installation', async () => {
    await createKeys(join(stack.dir, 'other-keys'));
    await expect(stack.addBroker({ HOSTLEDGER_KEYS_DIR: join(stack.dir, 'other-keys') })).rejects.toThrow(
      /does not know the account/,
    );
  });

  it('on a database with no ledger, or none at all, and leaves no connection behind', async () => {
    const empty = await stack.postgres.createDatabase('empty');
    await expect(stack.addBroker({ HOSTLEDGER_DATABASE_URL: empty })).rejects.toThrow('run: hostledger migrate');
    const none = stack.addBroker({ HOSTLEDGER_DATABASE_URL: stack.postgres.databaseUrl('none') });
    await expect(none).rejects.toThrow(/^cannot use the database at 127.0.0.1:\d+\/none: .*does not exist/);
    await expect
      .poll(() => stack.sql(`select from pg_stat_activity where application_name like 'hostledger%'`))
      .toEqual([]);
  });

  it('on a port that is taken', async () => {
    const { broker } = await start();
    await expect(stack.addBroker({ HOSTLEDGER_HTTP_PORT: new URL(broker.httpUrl).port })).rejects.toThrow(/EADDRINUSE/);
  });
});

describe('an outage', () => {
  it('of Postgres gives Unavailable, and is recovered from', async () => {
    const { clients, probe } = await start();
    await admin.hosts.register({ name: 'before' });
    await stack.postgres.crash();
    onTestFinished(() => stack.postgres.start());
    for (const { hosts, events, principals } of clients) {
      const calls = [
        hosts.register({ name: 'during' }),
        hosts.list(),
        events.list(),
        principals.create({ name: 'x', role: 'admin' }),
      ];
      expect(await Promise.all(calls.map(codeOf))).toEqual(Array(4).fill('Unavailable'));
    }
    expect([await probe('healthz'), await probe('readyz'), await probe('metrics')]).toEqual([200, 503, 200]);

    await stack.postgres.start();
    await expect.poll(() => probe('readyz')).toBe(200);
    for (const { hosts } of clients) expect((await hosts.list()).items).toMatchObject([{ name: 'before' }]);
    expect(await codeOf(admin.hosts.register({ name: 'after' }))).toBe('ok');
  });

  it('of NATS leaves HTTP serving, and a server that comes back open is not served', async () => {
    const first = await otherNats('restarted', { config: natsServerConfig(stack.keysDir) });
    const { broker, clients, probe } = await start({ HOSTLEDGER_NATS_URL: first.url });
    await first.crash();
    await expect.poll(() => probe('readyz')).toBe(503);
    expect([await probe('healthz'), await codeOf(clients[1]!.hosts.list())]).toEqual([200, 'ok']);

    const open = await otherNats('reopened', { port: first.port });
    const stranger = await connect({ servers: open.url });
    await expect
      .poll(() => {
        stranger.publish('hostledger.v1.admin.pools.apply', '{"name":"stolen"}', { reply: '_INBOX_admin.x' });
        return metric(broker, 'hostledger_nats_dropped_total');
      })
      .toBeGreaterThan(0);
    expect([await probe('readyz'), await codeOf(clients[1]!.pools.get({ name: 'stolen' }))]).toEqual([503, 'NotFound']);
    await stranger.close();
    await open.stop();

    await first.start();
    await expect.poll(() => probe('readyz')).toBe(200);
    expect(await codeOf((await stack.client({ ...adminConfig, natsUrl: first.url })).hosts.list())).toBe('ok');
  });
});

it("joins another operator's cluster with an account and its signing key, and outlives a node", async () => {
  const [operator, account, signing] = [createOperator(), createAccount(), createAccount()];
  const limits = { subs: -1, data: -1, payload: -1, conn: -1, wildcards: true };
  const claims = { signing_keys: [signing.getPublicKey()], limits };
  const accountJwt = await encodeAccount('guest', account, claims, { signer: operator });
  const config = `operator: "${await encodeOperator('theirs', operator)}"
    resolver: MEMORY
    resolver_preload: { ${account.getPublicKey()}: "${accountJwt}" }`;
  const cluster = await startNatsCluster({ dir: join(stack.dir, 'theirs'), size: 2, config });
  onTestFinished(() => cluster.stop());

  const keys = mkdtempSync(join(stack.dir, 'their-keys-'));
  writeFileSync(
    join(keys, 'account.jwt'),
    `-----BEGIN NATS ACCOUNT JWT-----\n${accountJwt}\n------END NATS ACCOUNT JWT------\n\n`,
  );
  writeFileSync(join(keys, 'signing.nk'), `${Buffer.from(signing.getSeed())}\n`);
  await createKeys(keys);
  expect(readdirSync(keys)).toEqual(['account.jwt', 'checkpoint.key', 'checkpoint.pub', 'signing.nk']);

  const env = { HOSTLEDGER_KEYS_DIR: keys, HOSTLEDGER_NATS_URL: cluster.urls.join(',') };
  onTestFinished((await stack.addBroker(env)).close);
  const joined = await stack.client(await createAdmin(readSettings({ ...stack.env, ...env }), { name: 'joined' }));
  for (const [index, node] of cluster.nodes.entries()) {
    await node.crash();
    expect(await codeOf(joined.hosts.register({ name: `n${index}` }))).toBe('ok');
    await node.start();
  }
});

it('says so when a reply is too large for the NATS server', async () => {
  const { url } = await otherNats('small', { config: `${natsServerConfig(stack.keysDir)}\nmax_payload: 4096` });
  const { clients } = await start({ HOSTLEDGER_NATS_URL: url });
  await clients[1]!.hosts.register({ name: 'large', annotations: { note: 'x'.repeat(5000) } });
  const { ask } = await plainNats({ ...adminConfig, natsUrl: url });
  expect((await ask('hosts.list')).error).toMatchObject({
    code: 'Invalid',
    message: expect.stringMatching(/4096 bytes.*fewer/),
  });
  const { error } = await ask('hosts.update', '{"name":"large","labels":{"a":"b"}}');
  expect(error).toMatchObject({ code: 'Internal', message: expect.stringContaining('was accepted') });
  expect((await clients[1]!.hosts.get({ name: 'large' })).labels).toEqual({ a: 'b' });
});

describe('a shutdown', () => {
  it('answers the commands and watches in progress, and takes no more', async () => {
    const { broker, clients, commands } = await start();
    const watches = clients.map(({ events }) => events.watch({ type: 'HostRetired', waitMs: 60_000 }));
    await expect.poll(() => openWatches(broker)).toBe(2);
    const unlock = await lockLedger(stack);
    const registered = times(20, (n) => codeOf(clients[n % 2]!.hosts.register({ name: `draining-${n}` })));
    await expect.poll(commands).toBe(20);

    const logged = stack.logs.length;
    const closed = broker.close();
    await expect.poll(() => plainHttp(broker, 'GET /readyz').catch(() => 'refused')).toBe('refused');
    expect((await refusalOf(clients[0]!.hosts.list()))?.message).toContain('no broker is listening');
    await unlock();
    await closed;
    expect(await registered).toEqual(Array(20).fill('ok'));
    expect(await Promise.all(watches)).toMatchObject([{ items: [] }, { items: [] }]);
    expect(stack.logs.slice(logged).join()).not.toContain('gave up');
  });

  it('of one replica fails no request', async () => {
    const [{ broker, clients }] = [await start(), await start()];
    let closed = false;
    const callers = times(8, async (caller) => {
      const codes = new Set<string>();
      for (let n = 0; !closed || n < 10; n++) {
        codes.add(await codeOf(clients[0]!.pools.apply({ name: `p${caller}-${n}` })));
        if (caller === 0 && n === 5) void broker.close().then(() => (closed = true));
      }
      return [...codes];
    });
    expect(await callers).toEqual(Array(8).fill(['ok']));
  });

  it('is not held up by a connection that says nothing', async () => {
    const { broker, probe } = await start();
    const socket = createConnection(Number(new URL(broker.httpUrl).port), '127.0.0.1').on('error', () => {});
    await once(socket, 'connect');
    await probe('healthz');
    const logged = stack.logs.length;
    await broker.close();
    expect(stack.logs.slice(logged).join()).not.toContain('gave up');
  });

  it('gives up after its grace', async () => {
    const { broker, clients, commands } = await start({ HOSTLEDGER_SHUTDOWN_GRACE: '100ms' });
    await lockLedger(stack);
    const stuck = codeOf(clients[1]!.hosts.register({ name: 'stuck' }));
    await expect.poll(commands).toBe(1);
    await broker.close();
    expect([await stuck, stack.logs.join().includes('gave up')]).toEqual(['Unavailable', true]);
  });
});

it('measures requests, batches, hosts and waiting claims', async () => {
  const { broker } = await start();
  await admin.pools.apply({ name: 'measured' });
  await admin.tenants.apply({ name: 'a', pools: [{ name: 'measured' }] });
  for (const name of ['m1', 'm2', 'm3']) await admin.hosts.register({ name, pool: 'measured' });
  for (const name of ['c1', 'c2']) await admin.claims.create({ tenant: 'a', name, pool: 'measured', count: 2 });
  const expected = {
    'hosts{pool="measured",state="Bound"}': 2,
    'hosts{pool="measured",state="Available"}': 1,
    'waiting_claims{pool="measured"}': 1,
    'request_duration_seconds_count{operation="hosts.register",transport="nats"}': 3,
    batch_size_sum: 7,
    ledger_position: (await admin.ledger.status()).head.position,
  };
  for (const [sample, value] of Object.entries(expected))
    expect(await metric(broker, `hostledger_${sample}`), sample).toBe(value);
});

it('keeps its metrics behind a token if it has one', async () => {
  const { broker } = await start({ HOSTLEDGER_METRICS_TOKEN: 'scraper' });
  const tokens = [undefined, 'wrong', adminConfig.token, 'scraper'];
  const replies = await Promise.all(tokens.map((token) => plainHttp({ ...broker, token }, 'GET /metrics')));
  expect(replies.map(({ status }) => status)).toEqual([401, 401, 401, 200]);
});

it('logs JSON lines with the request id', async () => {
  const { clients } = await start();
  await clients[0]!.hosts.register({ name: 'logged', requestId: 'one\ntwo' });
  await codeOf(clients[1]!.hosts.restore({ name: 'none', requestId: 'three' }));
  const lines = stack.logs.map((line) => JSON.parse(line));
  expect(lines.filter(({ requestId }) => ['one\ntwo', 'three'].includes(requestId))).toMatchObject([
    { level: 'debug', requestId: 'one\ntwo', principal: 'admin', operation: 'hosts.register', transport: 'nats' },
    { level: 'info', requestId: 'three', code: 'NotFound', transport: 'http' },
  ]);
  expect(stack.logs.join()).not.toContain(new URL(stack.databaseUrl).password);
});
