import { randomUUID } from 'node:crypto';
import { afterAll, expect, it } from 'vitest';
import { startStack } from '../support/index.js';
import { codeOf, refusalOf, times } from './raw.js';

const stack = await startStack({ brokers: 2 });
afterAll(stack.stop);
const { admin } = stack;
const viaBroker = await times(2, (n) =>
  stack.client(stack.adminConfig, { transport: 'http', broker: stack.brokers[n] }),
);

/** A pool of hosts that need no cleaning, and a tenant and a cluster, all of one name. */
async function site(name: string, hosts: number, { mirrored = false } = {}) {
  await admin.pools.apply({ name, cleaning: 'none' });
  await admin.clusters.apply({ name });
  await admin.tenants.apply({
    name,
    pools: [{ name }],
    namespaces: mirrored ? [{ cluster: name, namespace: name }] : [],
  });
  await times(hosts, (n) => admin.hosts.register({ name: `${name}-${n}`, pool: name }));
  const tenant = await stack.as({ role: 'tenant', tenant: name });
  const states = async () => (await admin.hosts.list({ pool: name })).items.map(({ state }) => state).sort();
  return { tenant, states, pool: name };
}

async function agentOf(cluster: string) {
  const agent = await stack.as({ role: 'agent', cluster });
  const { epoch } = await agent.agents.connect({ instance: randomUUID(), clusterUid: cluster });
  const letGo = (claimId: string, namespace = cluster) =>
    agent.agents.report({ epoch, reports: [{ kind: 'gone', claimId, namespace }] });
  return { agent, epoch, letGo };
}

it('registers one of 32 hosts with one MAC, on two brokers, and names it to the rest', async () => {
  const refusals = await times(32, (n) =>
    refusalOf(viaBroker[n % 2]!.hosts.register({ name: `twin-${n}`, bootMACAddress: '52:54:00:00:00:01' })),
  );
  const winner = `twin-${refusals.indexOf(undefined)}`;
  const losers = refusals.filter((one) => one?.code === 'Conflict' && one.details.host === winner);
  expect(losers).toHaveLength(31);
  expect(losers[0]?.message).toContain('52:54:00:00:00:01');
  expect((await admin.hosts.list({ search: 'twin-' })).items).toHaveLength(1);
});

it('registers hosts with no MAC, no BMC and one serial number', async () => {
  const codes = await times(3, (n) =>
    codeOf(admin.hosts.register({ name: `bare-${n}`, hardware: { serial: 'To be filled' } })),
  );
  expect(codes).toEqual(['ok', 'ok', 'ok']);
});

it('gives a held host a new BMC and NIC in one step', async () => {
  const { tenant, pool } = await site('rewired', 0);
  const before = { bmc: { address: 'ipmi://192.0.2.1' }, bootMACAddress: '52:54:00:00:01:01' };
  const { id } = await admin.hosts.register({ name: 'rewired', pool, ...before });
  await admin.hosts.register({ name: 'bystander', bmc: { address: 'ipmi://192.0.2.3' } });
  const claim = await tenant.claims.create({ name: 'c', pool });

  const change = (address: string) => admin.hosts.update({ id, bmc: { address }, bootMACAddress: '52:54:00:00:01:02' });
  expect(await codeOf(change('ipmi://192.0.2.3'))).toBe('Conflict');
  expect(await admin.hosts.get({ id })).toMatchObject(before);
  expect(await change('ipmi://192.0.2.2')).toMatchObject({ id, state: 'Bound', claim: { id: claim.id } });
  expect(await codeOf(admin.hosts.register({ name: 'new-key', bmc: { address: '192.0.2.2' } }))).toBe('Conflict');
  expect(await admin.hosts.register({ name: 'old-keys', ...before })).toMatchObject({ state: 'Quarantined' });
});

it('binds 50 of 200 racing claims, no host twice, and then the rest in order', async () => {
  const { tenant, pool } = await site('race', 50);
  const claims = await times(200, (n) => viaBroker[n % 2]!.claims.create({ tenant: 'race', name: `c${n}`, pool }));
  const bound = claims.filter(({ phase }) => phase === 'Bound');
  expect(bound).toHaveLength(50);
  expect(new Set(bound.flatMap(({ hosts }) => hosts.map(({ id }) => id))).size).toBe(50);

  const { items } = await tenant.events.list({ type: 'ClaimRequested', limit: 1000 });
  const arrivals = items.map(({ data }) => (data as { claimId: string }).claimId);
  await Promise.all(bound.map(({ id }) => tenant.claims.release({ id })));
  const next = (await tenant.claims.list({ phase: 'Bound' })).items.map(({ id }) => id);
  expect(next.sort()).toEqual(arrivals.slice(50, 100).sort());
});

it('gives all hosts or none, and binds a waiting claim as soon as there are enough', async () => {
  const { tenant, states, pool } = await site('whole', 2);
  const { id, phase, hosts } = await tenant.claims.create({ name: 'c', pool, count: 3 });
  expect([phase, hosts, await states()]).toEqual(['Pending', [], ['Available', 'Available']]);
  await admin.hosts.register({ name: 'whole-last', pool });
  expect((await tenant.claims.get({ id })).hosts).toHaveLength(3);
});

it('answers a repeat with the first claim, on any broker and even after its release', async () => {
  const { states, pool } = await site('again', 2);
  const request = { tenant: 'again', name: 'c', pool, requestId: 'once' };
  const [first, second] = await Promise.all(viaBroker.map((client) => client.claims.create(request)));
  expect(second?.id).toBe(first?.id);
  expect(await states()).toEqual(['Available', 'Bound']);
  await admin.claims.release({ id: first!.id });
  expect(await admin.claims.create(request)).toMatchObject({ id: first?.id, phase: 'Released' });
  expect(await states()).toEqual(['Available', 'Available']);
  expect(await codeOf(admin.claims.create({ ...request, count: 2 }))).toBe('Conflict');
});

it('changes nothing for a late release, count or register', async () => {
  const { tenant, pool } = await site('late', 5);
  const late = [
    () => tenant.claims.release({ name: 'c', requestId: 'release' }),
    () => tenant.claims.update({ name: 'c', count: 3, requestId: 'count' }),
    () => admin.hosts.register({ name: 'late-retired', requestId: 'register' }),
  ];
  await tenant.claims.create({ name: 'c', pool });
  await late[0]!();
  await tenant.claims.create({ name: 'c', pool });
  await late[1]!();
  await tenant.claims.update({ name: 'c', count: 5 });
  await late[2]!();
  await admin.hosts.retire({ name: 'late-retired', reason: 'sold' });

  const { head } = await admin.ledger.status();
  const results = [];
  for (const send of late) results.push(await send());
  expect(results).toMatchObject([{ phase: 'Released' }, { phase: 'Bound', count: 5 }, { state: 'Retired' }]);
  expect((await admin.ledger.status()).head).toEqual(head);
});

it('walks a host through every state, and does not let a dirty one come back Available', async () => {
  const { tenant, pool } = await site('walk', 0);
  await admin.pools.apply({ name: pool, cleaning: 'required' });
  const described = { name: 'walk', pool, bootMACAddress: '52:54:00:00:02:01' };
  const { id } = await admin.hosts.register(described);
  const reason = 'because';
  const use = async () => tenant.claims.release({ id: (await tenant.claims.create({ name: 'c', pool })).id });
  const clean = async () => admin.hosts.cleaned({ id, releaseId: (await admin.hosts.get({ id })).releaseId! });
  const steps = [
    [use, 'Dirty'],
    [clean, 'Available'],
    [() => admin.hosts.quarantine({ id, reason }), 'Quarantined'],
    [() => admin.hosts.restore({ id }), 'Dirty'],
    [() => admin.hosts.retire({ id, reason }), 'Retired'],
    [() => admin.hosts.restore({ id }), 'Dirty'],
    [() => admin.hosts.retire({ id, reason }), 'Retired'],
  ] as const;
  for (const [step, state] of steps) {
    await step();
    expect((await admin.hosts.get({ id })).state).toBe(state);
  }
  expect(await admin.hosts.register(described)).toMatchObject({ state: 'Quarantined' });
});

it("keeps a released claim's hosts until its cluster lets go, also from a new claim of its name", async () => {
  const { tenant, states, pool } = await site('silent', 2, { mirrored: true });
  const old = await tenant.claims.create({ name: 'c', pool });
  await tenant.claims.release({ name: 'c' });
  const fresh = await tenant.claims.create({ name: 'c', pool });
  const waiting = await tenant.claims.create({ name: 'd', pool });
  expect(fresh.id).not.toBe(old.id);
  expect(fresh.hosts[0]?.id).not.toBe(old.hosts[0]?.id);
  expect([waiting.phase, await states()]).toEqual(['Pending', ['Bound', 'Releasing']]);

  await (await agentOf('silent')).letGo(old.id);
  expect(await tenant.claims.get({ name: 'c' })).toMatchObject({ id: fresh.id, phase: 'Bound', hosts: fresh.hosts });
  expect((await tenant.claims.get({ name: 'd' })).hosts).toEqual(old.hosts);
  expect((await tenant.claims.list({ phase: 'Released' })).items).toMatchObject([{ id: old.id }]);
});

it('frees the hosts of an aborted move only when both clusters have let go', async () => {
  const { tenant, states, pool } = await site('source', 1);
  const [from, to] = [
    { cluster: 'source', namespace: 'source' },
    { cluster: 'target', namespace: 'target' },
  ];
  await admin.clusters.apply({ name: 'target' });
  await admin.tenants.apply({ name: 'source', pools: [{ name: pool }], namespaces: [from, to] });
  const [source, target] = [await agentOf('source'), await agentOf('target')];
  const { id } = await tenant.claims.create({ name: 'c', pool, target: from });
  const move = await tenant.moves.start({ from, to });
  const reports = [{ kind: 'arrived', claimId: id, namespace: 'target', objectUid: 'copy' } as const];
  await target.agent.agents.report({ epoch: target.epoch, reports });
  await tenant.moves.abort({ id: move.id });
  await tenant.claims.release({ id });

  await source.letGo(id);
  expect(await states()).toEqual(['Releasing']);
  await target.letGo(id);
  expect(await states()).toEqual(['Available']);
});

it('refuses the reports of an agent that another has taken over from', async () => {
  const { tenant, states, pool } = await site('frozen', 1, { mirrored: true });
  const first = await agentOf('frozen');
  await agentOf('frozen');
  const { id } = await tenant.claims.create({ name: 'c', pool });
  await tenant.claims.release({ id });
  expect(await refusalOf(first.letGo(id))).toMatchObject({ code: 'FailedPrecondition', details: { superseded: true } });
  expect(await states()).toEqual(['Releasing']);
});
