import assert from 'node:assert/strict';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { eventSchemas, HostledgerError } from '#contracts';
import { evolve, kinds, State } from '../index.js';
import { perform, performAll, randomCommands, randomWorld } from '../testing/random-commands.js';

/* The checks here are written the slow and plain way, and use none of the scheduler's indexes or its matching. */

const SELECTORS = {
  'rack=r0': ({ rack }) => rack === 'r0',
  'rack in (r0,r1)': ({ rack }) => rack !== 'r2',
  'rack!=r2': ({ rack }) => rack !== 'r2',
  'gen>1': ({ gen }) => gen === '2',
  '!gen': ({ gen }) => gen === undefined,
};

const recordsOf = (state: State) =>
  JSON.parse(
    JSON.stringify(kinds.flatMap((kind) => [...state.table(kind).all()]).sort((a, b) => a.id.localeCompare(b.id))),
  );
const boundHosts = (state, claim) =>
  claim.bindings.filter(({ release }) => !release).map(({ hostId }) => state.hosts.of(hostId));
const heldBy = (state, tenantId) =>
  [...state.hosts.all()].filter(({ holding }) => holding?.tenantId === tenantId).length;
const capOf = (state, tenantId) => state.tenants.of(tenantId).spec.pools[0].max ?? Infinity;
const isPaused = (claim) => Boolean(claim.pausedByCluster || claim.moveId);
const inRack = (hosts, rack) => hosts.filter(({ spec }) => spec.labels.rack === rack).length;

function fits(state, claim, { spec }) {
  const selectors = [
    claim.request.selector,
    claim.template?.selector,
    state.clusters.get(claim.target?.clusterId)?.spec.hostSelector,
  ];
  return (
    selectors.every((text) => !text || SELECTORS[text](spec.labels)) &&
    (spec.hardware?.cpus ?? 0) >= (claim.request.minimum?.cpus ?? 0)
  );
}

function couldBeBound(state, claim) {
  const has = boundHosts(state, claim);
  const need = claim.request.count - has.length;
  if (
    need <= 0 ||
    claim.endedAt ||
    isPaused(claim) ||
    heldBy(state, claim.tenantId) + need > capOf(state, claim.tenantId)
  )
    return false;
  const free = [...state.hosts.all()].filter(
    (host) => host.state === 'Available' && !host.maintenance && fits(state, claim, host),
  );
  const racks = ['r0', 'r1', 'r2'];
  const offer = (rack) =>
    Math.min(inRack(free, rack), (claim.request.spread?.maxPerValue ?? Infinity) - inRack(has, rack));
  if (claim.request.together) return racks.some((rack) => inRack(has, rack) === has.length && offer(rack) >= need);
  return racks.reduce((sum, rack) => sum + offer(rack), 0) >= need;
}

function checkState(state: State) {
  const claims = [...state.claims.live()];
  const held = claims.flatMap(({ bindings }) => bindings.map(({ hostId }) => hostId));
  assert.equal(new Set(held).size, held.length, 'a host is in two claims');
  const macs = [...state.hosts.live()].flatMap(({ spec }) => spec.bootMACAddress ?? []);
  assert.equal(new Set(macs).size, macs.length, 'two hosts have one MAC');
  const keeper = claims.find(({ waiting }) => waiting?.keptUntil);
  for (const claim of claims) {
    const hosts = boundHosts(state, claim);
    const racks = hosts.map(({ spec }) => spec.labels.rack);
    assert(
      racks.every((rack) => inRack(hosts, rack) <= (claim.request.spread?.maxPerValue ?? Infinity)),
      'a spread is broken',
    );
    assert(!claim.request.together || new Set(racks).size <= 1, 'hosts are not together');
    if (!keeper || keeper === claim)
      assert(!couldBeBound(state, claim), `claim ${claim.name} waits, but could be bound`);
  }
}

/** Replays the log into a fresh state, and checks each binding against what the events alone say. */
function replay(log) {
  const state = new State();
  const soiled = new Set();
  const told = new Map<string, Set<string>>();
  const owed = new Map<string, Set<string>>();
  const key = ({ clusterId, namespace }) => `${clusterId}/${namespace}`;
  for (const { type, data, at } of JSON.parse(JSON.stringify(log))) {
    eventSchemas[type].parse(data);
    const claim = state.claims.get(data.claimId);
    if (type === 'ClaimRequested') told.set(data.claimId, new Set(data.target ? [key(data.target)] : []));
    if (type === 'MoveStarted') {
      for (const id of data.claimIds) {
        told.get(id).add(key(data.to));
        for (const { hostId } of state.claims.of(id).bindings) owed.get(hostId).add(key(data.to));
      }
    }
    if (type === 'ClusterLetGo') {
      if (data.gone) told.get(data.claimId).delete(key(data.place));
      for (const id of data.gone ? claim.bindings.map(({ hostId }) => hostId) : data.hostIds)
        owed.get(id).delete(key(data.place));
    }
    if (type === 'ReleaseForced') {
      for (const id of data.hostIds) {
        soiled.add(id);
        owed.get(id).clear();
      }
    }
    if (type === 'HostQuarantined' || data.quarantineReason) soiled.add(data.hostId);
    if (type === 'HostCleaned') soiled.delete(data.hostId);
    if (type === 'ClaimHostsShed') assert(!isPaused(claim), 'a paused claim lost a host');
    if (type === 'ClaimBound') {
      assert(!isPaused(claim), 'a paused claim gained a host');
      assert.equal(
        boundHosts(state, claim).length + data.hostIds.length,
        claim.request.count,
        'a claim got part of its hosts',
      );
      assert(heldBy(state, claim.tenantId) + data.hostIds.length <= capOf(state, claim.tenantId), 'a cap was passed');
      for (const id of data.hostIds) {
        const host = state.hosts.of(id);
        assert(!soiled.has(id), 'a host was bound without its cleaning');
        assert(!owed.get(id)?.size, 'a host was bound before a cluster had let go');
        assert(fits(state, claim, host) && !host.maintenance, 'a host does not fit');
        if (data.cleaning !== 'none') soiled.add(id);
        owed.set(id, new Set(told.get(data.claimId)));
      }
    }
    evolve(state, { type, data }, at);
    state.commit();
  }
  return state;
}

it('keeps every rule through random commands, and replays to the same state', () => {
  const seen = new Set();
  fc.assert(
    fc.property(randomCommands, (commands) => {
      const world = randomWorld();
      for (const command of commands) {
        const position = world.state.position;
        try {
          perform(world, command);
        } catch (error) {
          if (!(error instanceof HostledgerError)) throw error;
          assert.equal(world.state.position, position, 'a refusal changed something');
        }
        checkState(world.state);
      }
      assert.deepEqual(recordsOf(replay(world.log)), recordsOf(world.state));
      for (const { type } of world.log) seen.add(type);
    }),
    { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 400) },
  );
  // The runs must reach the rare paths, or they show little.
  const rare = [
    'ClaimKeepingStarted',
    'ClaimKeepingLapsed',
    'ClaimGrowthAbandoned',
    'HostsReleased',
    'MoveFinished',
    'MoveAborted',
    'HostCleaned',
  ];
  expect([...seen]).toEqual(expect.arrayContaining(rare));
});

it('schedules the same after a restart from stored records as without one', () => {
  fc.assert(
    fc.property(randomCommands, randomCommands, (first, second) => {
      const [running, restarted] = [randomWorld(), randomWorld()];
      performAll(running, first);
      performAll(restarted, first);
      const state = Object.assign(new State(), { position: restarted.state.position });
      const records = recordsOf(restarted.state);
      for (const kind of kinds) for (const record of records) if (record.kind === kind) state.load(record);
      Object.assign(restarted, { state });
      performAll(running, second);
      performAll(restarted, second);
      expect(recordsOf(restarted.state)).toEqual(recordsOf(running.state));
    }),
    { seed: Number(process.env.SEED ?? 1), numRuns: 60 },
  );
});
