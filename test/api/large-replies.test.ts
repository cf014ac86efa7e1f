import { randomUUID } from 'node:crypto';
import { afterAll, describe, expect, it } from 'vitest';
import { jsonBytes, limits } from '#contracts';
import { abridge } from '../../apps/broker/nats/abridge.js';
import { claim, given, givenMirrored, hosts, release, run, tenant, update } from '../../libs/domain/testing/steps.js';
import { startStack } from '../support/index.js';
import { times } from './raw.js';

const longName = (n: number) =>
  `${['a', 'b', 'c'].map((letter) => letter.repeat(63)).join('.')}.${`n${n}`.padEnd(61, 'x')}`;
const isAbridged = ({ conditions }) => conditions.some(({ type }) => type === 'Abridged');

describe('over NATS, a claim of 1,000 hosts with long names and details', async () => {
  const stack = await startStack();
  afterAll(stack.stop);
  const { admin } = stack;

  it('is abridged, holds up no other, and is whole over HTTP', { timeout: 300_000 }, async () => {
    await admin.pools.apply({ name: 'default', provisioning: true });
    await admin.clusters.apply({ name: 'east' });
    await admin.tenants.apply({ name: 'a', namespaces: [{ cluster: 'east', namespace: 'a' }] });
    const hostNames = Array.from({ length: limits.count }, (_, n) => longName(n));
    await times(limits.count, (n) => admin.hosts.register({ name: hostNames[n] }));
    const { id } = await admin.claims.create({ tenant: 'a', name: 'big', hostNames });
    const http = await stack.client(stack.adminConfig, { transport: 'http' });
    const details = { text: 'x'.repeat(limits.detailBytes - 20) };
    for (let tasks; (tasks = (await http.tasks.list({ limit: 200 })).items).length > 0;)
      await Promise.all(
        tasks.map(({ host }) => admin.hosts.provisioned({ id: host.id, bindingId: host.bindingId, details })),
      );
    await admin.claims.create({ tenant: 'a', name: 'small' });

    const whole = await http.claims.get({ id });
    expect([jsonBytes(whole) > limits.messageBytes, isAbridged(whole)]).toEqual([true, false]);
    const short = await admin.claims.update({ id, priority: 1 });
    expect(isAbridged(short)).toBe(true);
    expect(short).toMatchObject({ hostNames, hosts: whole.hosts.map(({ id, name }) => ({ id, name, ready: true })) });
    const first = await admin.claims.list();
    const second = await admin.claims.list({ page: first.next });
    expect([...first.items, ...second.items].map(({ name }) => name)).toEqual(['big', 'small']);

    const { agents } = await stack.as({ role: 'agent', cluster: 'east' });
    const { epoch } = await agents.connect({ instance: randomUUID(), clusterUid: 'east' });
    const bindings: Record<string, number> = {};
    for (let page = { more: true }; page.more;) {
      page = await agents.desired({ epoch, cursor: page.cursor });
      for (const one of page.claims) bindings[one.claim.name] = one.bindings.length;
    }
    expect(bindings).toEqual({ big: limits.count, small: 0 });
    expect((await agents.lookup({ epoch, id })).claim?.bindings).toHaveLength(limits.count);
  });
});

describe('a claim that has shrunk and grown while its agent was away', () => {
  const MAX_BYTES = 100_000;
  const session = { cluster: 'east', epoch: 1 };
  const bmc = (n: number) => ({ address: `ipmi://10.0.${n >> 8}.${n & 255}`, credentialsName: `c${n}` });
  const mac = (n: number) => `52:54:00:00:${n.toString(16).padStart(4, '0').replace(/^../, '$&:')}`;

  /** A tenth of the size, against a tenth of a message. */
  function scaled(handOff: boolean) {
    const world = givenMirrored(
      tenant('a', { namespaces: [{ cluster: 'east', namespace: 'a', handOff }] }),
      hosts(800, (n) => ({ bmc: bmc(n), bootMACAddress: mac(n) })),
      claim('c', { count: 100 }),
    );
    for (let round = 0; round < 7; round++) world.and(update('c', { count: 1 }), update('c', { count: 100 }));
    return world;
  }
  function read(world) {
    const page = world.ask('agents.desired', session);
    const sent = jsonBytes(page) > MAX_BYTES ? abridge('agents.desired', page, MAX_BYTES) : page;
    expect(jsonBytes(sent)).toBeLessThanOrEqual(MAX_BYTES);
    return sent;
  }
  const reportOn = (world, { claim }, kind, bindings) =>
    world.run('agents.report', {
      ...session,
      reports: bindings.map(({ hostId, bindingId }) => ({
        kind,
        claimId: claim.id,
        namespace: 'a',
        hostId,
        bindingId,
      })),
    });

  it('shows its releasing hosts a part at a time, until the agent has let go of all', () => {
    const world = scaled(false);
    let rounds = 0;
    for (; world.claim('c').releasing; rounds++) {
      const [desired] = read(world).claims;
      expect(desired.claim.hosts).toHaveLength(100);
      const { releasing } = desired.placements[0];
      expect(releasing.length).toBeGreaterThan(0);
      reportOn(
        world,
        desired,
        'letGo',
        desired.bindings.filter(({ hostId }) => releasing.includes(hostId)),
      );
    }
    expect([rounds > 1, isAbridged(read(world).claims[0].claim)]).toEqual([true, false]);
  });

  it('never hides a binding that has had a BareMetalHost', () => {
    const world = scaled(true);
    const [whole] = world.ask('agents.desired', session).claims;
    const late = whole.bindings.find(({ hostId }) => hostId === whole.placements[0].releasing.at(-1));
    reportOn(world, whole, 'handedOff', [late]);
    const [{ bindings, placements }] = read(world).claims;
    expect(placements[0].releasing).not.toContain(late.hostId);
    expect(bindings).toContainEqual({ ...late, handedOff: true });
  });

  it('is skipped, and named, once it has ended with more hand-offs than the agent could be shown', () => {
    const world = scaled(true).and(release('c'));
    const { cursor } = world.ask('agents.desired', session);
    expect(read(world)).toMatchObject({ claims: [], skipped: [{ id: world.claim('c').id }], cursor });
  });
});

it('cuts the lists of an event only if leaving out names is not enough, and says so', () => {
  const ids = (length: number) => Array.from({ length }, () => randomUUID());
  const pageOf = (hostIds: string[]) => ({
    items: [{ type: 'ClusterLetGo', data: { claimId: 'c', hostIds } }],
    names: Object.fromEntries(hostIds.map((id, n) => [id, longName(n)])),
    next: '7',
  });
  const kept = (length: number) => {
    const page = abridge('events.list', pageOf(ids(length)), limits.messageBytes);
    expect(page).toMatchObject({ abridged: true, next: '7', items: [{ data: { claimId: 'c' } }] });
    expect(jsonBytes(page)).toBeLessThan(limits.messageBytes);
    return page.items[0].data.hostIds.length;
  };
  expect([kept(7000), kept(30_000)]).toEqual([7000, 1000]);
});

it('keeps the status small, however long the reasons that it quotes', () => {
  const reason = `x${'\u0001'.repeat(limits.reasonLength - 1)}`;
  const world = given(hosts(100));
  for (let n = 1; n <= 100; n++) world.and(run('hosts.quarantine', { name: `n${n}`, reason }));
  const status = world.ask('fleet.status');
  expect(status.attentionCounts).toEqual({ QuarantinedHost: 100 });
  expect(jsonBytes(status)).toBeLessThan(60_000);
});
