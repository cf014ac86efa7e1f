import { randomUUID } from 'node:crypto';
import { createAccount } from '@nats-io/jwt';
import { connect, Events } from 'nats';
import { afterAll, describe, expect, it } from 'vitest';
import { type OperationName, operationNames, operations } from '#contracts';
import { principalCredentials } from '../../apps/broker/keys/nats-credentials.js';
import { loadKeys } from '#broker';
import { startStack } from '../support/index.js';
import { codeOf, metric, plainNats, refusalOf } from './raw.js';
import { makeSide } from './side.js';

const stack = await startStack();
afterAll(stack.stop);
const { admin } = stack;
const config = await admin.tenants
  .apply({ name: 'eve' })
  .then(() => stack.principal({ name: 'eve', role: 'tenant', tenant: 'eve' }));
const head = async () => (await admin.ledger.status()).head.position;

describe('with a real NATS server, a tenant', () => {
  /** Also collects the server's refusals, which the library reports only as status. */
  async function eve() {
    const plain = await plainNats(config);
    const denied: string[] = [];
    void (async () => {
      for await (const { type, permissionContext } of plain.connection.status()) {
        if (type === Events.Error && permissionContext) denied.push(permissionContext.subject);
      }
    })();
    return { ...plain, denied };
  }

  it.each([
    'hostledger.v1.admin.pools.apply',
    'hostledger.v1.*.pools.apply',
    '_INBOX_admin.x',
    'hostledger.brokers.agent-seen',
  ])('cannot publish on %s', async (subject) => {
    const { connection, ask, denied } = await eve();
    const before = await head();
    connection.publish(subject, '{"name":"stolen"}', { reply: '_INBOX_admin.reply' });
    await expect.poll(() => denied).toEqual([subject]);
    expect((await ask('principals.self')).position).toBe(before);
  });

  it.each(['_INBOX_admin.>', '_INBOX_eve-2.>', '>', '*.>', 'hostledger.v1.>', 'hostledger.v1.eve.>'])(
    'cannot listen on %s',
    async (subject) => {
      const { connection } = await eve();
      const heard: unknown[] = [];
      const callback = (error: { code: string } | null, message: { subject: string }) =>
        void heard.push(error?.code ?? message.subject);
      connection.subscribe(subject, { callback });
      await connection.flush();
      await admin.principals.self();
      await connection.flush();
      expect(heard).toEqual(['PERMISSIONS_VIOLATION']);
    },
  );

  it.each([
    'hostledger.v1.admin.pools.apply',
    '_INBOX_admin.x',
    '_INBOX_eve-2.x',
    '_INBOX_eve',
    '_INBOX.x',
    `_INBOX_eve.${'x'.repeat(600)}`,
    undefined,
  ])('achieves nothing with a reply subject outside its inbox (%#)', async (reply) => {
    const { connection, ask } = await eve();
    const dropped = () => metric(stack.brokers[0]!, 'hostledger_nats_dropped_total');
    const [position, before] = [await head(), await dropped()];
    connection.publish('hostledger.v1.eve.claims.create', '{"name":"unanswered"}', { reply });
    // Requests of one connection are served in order, so this one is answered after the other would have been.
    expect((await ask('claims.release', '{"name":"unanswered"}')).error?.code).toBe('NotFound');
    expect([await head(), await dropped()]).toEqual([position, before + 1]);
  });

  it('cannot connect with no credentials, or with ones that it has signed itself', async () => {
    await expect(connect({ servers: stack.nats.url })).rejects.toThrow(/Authorization/);
    const natsCreds = await principalCredentials({ ...loadKeys(stack.keysDir), signingKey: createAccount() }, 'admin');
    expect(await codeOf(stack.client({ ...stack.adminConfig, natsCreds }))).toBe('Unauthenticated');
  });
});

describe('a tenant that gets the host of another', async () => {
  const zulu = await makeSide(admin, 'zulu');
  await admin.pools.apply({ name: 'common', cleaning: 'none' });
  await admin.tenants.apply({ ...zulu.tenantSpec, pools: [{ name: 'zulu' }, { name: 'common' }] });
  await admin.tenants.apply({ name: 'eve', pools: [{ name: 'common' }], maxOpenClaims: 2 });
  await Promise.all([zulu.claim('home'), zulu.hostClass(), zulu.move('a', 'b')]);
  const bmc = (address: string) => ({ address, credentialsName: 'secret-name' });
  await admin.hosts.register({ name: 'passed-on', pool: 'common', bmc: bmc('ipmi://198.51.100.1') });
  const before = await admin.claims.create({ tenant: 'zulu', name: 'zulu-before', pool: 'common', target: null });
  await admin.hosts.register({ name: 'kept', pool: 'common' });
  const keeper = await admin.claims.create({ tenant: 'zulu', name: 'zulu-keeper', pool: 'common', target: null });
  const tenant = await stack.client(config);
  await tenant.claims.create({ name: 'mine', pool: 'common' });
  await tenant.claims.create({ name: 'waits', pool: 'common' });
  await admin.claims.release({ id: before.id });
  await admin.hosts.update({ name: 'passed-on', bmc: bmc('ipmi://198.51.100.2') });

  const unfiltered = operationNames.filter((name) => {
    const { kind, roles, input } = operations[name];
    if (name === 'claims.earliest') return false;
    return kind === 'query' && roles.includes('tenant') && input.safeParse({}).success && !('id' in input.shape);
  });

  it.each<[OperationName, object]>([
    ...unfiltered.map((name): [OperationName, object] => [name, {}]),
    ['hosts.get', { name: 'passed-on' }],
    ['hosts.list', { search: '198.51.100.2' }],
    ['fleet.groups', { label: 'own' }],
    ['claims.explain', { name: 'waits' }],
    ['claims.list', { phase: 'Released' }],
    ['events.list', { host: 'passed-on' }],
    ['events.list', { actor: 'admin' }],
    ['audit.holders', { host: 'passed-on' }],
  ])('learns nothing of the other, or of a BMC, from %s %j', async (name, input) => {
    const { result } = await tenant.request(name, input);
    expect(zulu.tracesIn(result)).toEqual([]);
    expect(JSON.stringify(result)).not.toMatch(new RegExp(`198\\.51|secret-name|${before.id}|${keeper.id}`));
  });

  it('is not told who is in the way of a booking', async () => {
    const refusal = await tenant.request('claims.earliest', { lease: '1h' }).catch((error) => error);
    expect(refusal.message).toContain('does not fit');
    expect(zulu.tracesIn([refusal.message, refusal.details])).toEqual([]);
  });

  it('cannot find its host by its BMC', async () => {
    expect((await tenant.hosts.list()).items).toMatchObject([{ name: 'passed-on' }]);
    expect((await tenant.hosts.list({ search: '198.51.100.2' })).items).toEqual([]);
  });

  it.each<[OperationName, (name: string) => object, string]>([
    ['tenants.get', (name) => ({ name }), 'zulu'],
    ['pools.get', (name) => ({ name }), 'zulu'],
    ['hosts.get', (name) => ({ name }), 'kept'],
    ['claims.get', (id) => ({ id }), keeper.id],
    ['claims.get', (id) => ({ id }), before.id],
    ['claims.release', (id) => ({ id }), before.id],
    ['claims.create', (name) => ({ name: 'c', pool: name }), 'zulu'],
    ['claims.create', (name) => ({ name: 'c', target: { cluster: name, namespace: `${name}-home` } }), 'zulu'],
    ['events.list', (host) => ({ host }), 'kept'],
    ['events.list', (claim) => ({ claim }), before.id],
    ['events.list', (cluster) => ({ cluster }), 'zulu'],
  ])('cannot tell by %s whether a foreign thing exists (%#)', async (name, ask, real) => {
    const made = real.length === 36 ? '00000000-0000-4000-8000-000000000000' : 'none';
    const said = async (thing: string) =>
      JSON.stringify(await refusalOf(tenant.request(name, ask(thing))))?.replaceAll(thing, 'X');
    expect(await said(real)).toContain('NotFound');
    expect(await said(real)).toBe(await said(made));
  });

  it.each(['zulu', 'none'])('has no past in the pool %s, whether that exists or not', async (pool) => {
    const answers = [await tenant.audit.snapshot({ pool }), await tenant.audit.usage({ pool })];
    expect(answers).toMatchObject([{ items: [] }, { items: [] }]);
  });

  it('can have only so many open claims, force no release, and be given no namespace of another', async () => {
    expect(await refusalOf(tenant.claims.create({ name: 'third', pool: 'common' }))).toMatchObject({
      code: 'FailedPrecondition',
      message: expect.stringContaining('maxOpenClaims'),
    });
    expect(await codeOf(tenant.claims.release({ name: 'mine', force: true, reason: 'now' }))).toBe('Forbidden');
    expect(await codeOf(admin.tenants.apply({ name: 'other', namespaces: [zulu.place('home')] }))).toBe('Conflict');
  });
});

it("keeps an operator's import from another operator", async () => {
  const [owner, other] = [await stack.as({ role: 'operator' }), await stack.as({ role: 'operator' })];
  const importId = randomUUID();
  await owner.imports.stage({ importId, chunk: 0, entries: [{ host: { name: 'staged' } }] });
  expect(await codeOf(other.imports.commit({ importId, chunks: 1 }))).not.toBe('ok');
  expect(await other.imports.discard({ importId })).toEqual({ discarded: 0 });
  const { created, reportId } = await owner.imports.commit({ importId, chunks: 1 });
  expect([created, await codeOf(other.imports.report({ reportId }))]).toEqual([1, 'NotFound']);
});
