import { describe, expect, it } from 'vitest';
import { endedToLoad } from '../index.js';
import {
  agent,
  at,
  claim,
  cluster,
  given,
  hosts,
  principal,
  release,
  report,
  run,
  tenant,
  update,
} from '../testing/steps.js';

const reason = 'because';
const twoClusters = (handOff = false) =>
  given(
    cluster('east'),
    cluster('west'),
    tenant('a', { namespaces: ['east', 'west'].map((name) => ({ ...at(name), handOff })) }),
    tenant('b', { namespaces: [at('west', 'b')] }),
    hosts(3, (n) => ({ bmc: { address: `ipmi://192.0.2.${n}`, credentialsName: `login-${n}` } })),
  );
const apply = (objectUid, more = {}, where = 'east') =>
  agent(where, 'applyClaim', { namespace: 'a', name: 'c', objectUid, request: {}, ...more });
const mirrored = (fields = {}) => claim('c', { target: at('east'), ...fields });
const feed = (world, name = 'east', more = {}) => world.ask('agents.desired', { cluster: name, epoch: 1, ...more });
const intents = (world, name) =>
  feed(world, name).claims.flatMap(({ placements }) => placements.map((one) => one.intent));

it("refuses an object's shrink whose shed names a notHeld or too many, and no other edit for it", () => {
  const asking = (request) => apply('u1', { request });
  const world = twoClusters().and(asking({ count: 3 }));
  world.when(asking({ count: 2, shed: ['n01'] })).thenRefused('Invalid', 'does not hold n01');
  world.when(asking({ count: 2, shed: ['n1', 'n2'] })).thenRefused('Invalid', 'more hosts than the 1');
  world.when(asking({ count: 3, shed: ['n1'], priority: 1 })).thenEvents('ClaimUpdated');
  expect(world.and(asking({ count: 2, shed: ['n1'] })).hostsOf('c')).toEqual(['n2', 'n3']);
});

describe('a session', () => {
  it('ends when another agent connects, and is pinned to its cluster', () => {
    const world = twoClusters();
    const connect = (clusterUid) => run('agents.connect', { cluster: 'east', instance: world.newId(), clusterUid });
    world.when(connect('west')).thenRefused('FailedPrecondition', 'pinned to another');
    world.when(connect('east')).thenEvents(['AgentConnected', { epoch: 2 }]);
    world.when(apply('u1')).thenRefused('FailedPrecondition', 'epoch 1 of cluster east is over');
  });

  it("sees and changes nothing of another cluster's claims", () => {
    const world = twoClusters().and(mirrored(), release('c'), principal('w', 'agent', { cluster: 'west' }));
    expect(world.ask('agents.lookup', { by: 'w', epoch: 1, id: world.claim('c').id }).claim).toBeUndefined();
    world.when(report('west', 'gone', 'c')).thenEvents();
    expect(() => feed(world, 'east', { by: 'w' })).toThrow(expect.objectContaining({ code: 'NotFound' }));
  });
});

describe('the feed', () => {
  it('gives each claim once, and again after a change', () => {
    const world = twoClusters().and(mirrored(), claim('d', { target: at('east') }));
    const first = feed(world, 'east', { limit: 1 });
    const second = feed(world.and(update('c', { count: 2 })), 'east', { cursor: first.cursor });
    expect([first, second].map(({ claims }) => claims.map((one) => one.claim.name))).toEqual([['c'], ['d', 'c']]);
    expect(feed(world, 'east', { cursor: second.cursor }).claims).toEqual([]);
  });

  it('tells that a claim was forced out of it', () => {
    const world = twoClusters().and(mirrored());
    const before = feed(world);
    const after = feed(world.and(release('c', { force: true, reason })));
    expect(after.claims).toEqual([]);
    expect(after.forcedPosition).toBeGreaterThan(before.forcedPosition);
    expect(after.setupPosition).toBeGreaterThan(before.setupPosition);
  });
});

describe('a report', () => {
  it('frees no host of a live claim, or of another binding', () => {
    const world = twoClusters().and(mirrored());
    const [host] = world.hostsOf('c');
    world.when(report('east', 'gone', 'c'), report('east', 'letGo', 'c', { host })).thenEvents();
    world
      .and(release('c'))
      .when(report('east', 'letGo', 'c', { host, bindingId: world.newId() }))
      .thenEvents();
    world.when(report('east', 'letGo', 'c', { host })).thenEvents('ClusterLetGo', 'HostsReleased');
  });

  it('cannot open a claim for a move while Metal3 has one of its releasing hosts', () => {
    const world = twoClusters(true).and(mirrored({ count: 2 }), update('c', { count: 1 }));
    world.when(report('east', 'openForMove', 'c', { open: true })).thenRefused('FailedPrecondition', 'releasing hosts');
  });
});

describe('an object', () => {
  it('makes one claim, however often it is applied, also after its end', () => {
    const world = twoClusters().when(apply('u1'), apply('u1')).thenEvents('ClaimRequested', 'ClaimBound');
    world.when(report('east', 'deleted', 'c', { objectUid: 'u2' })).thenEvents();
    world
      .and(report('east', 'deleted', 'c', { objectUid: 'u1' }))
      .when(apply('u1'))
      .thenEvents();
  });

  it('takes over a claim that lost its object, which then no longer owns it', () => {
    const world = twoClusters().and(apply('u1'));
    const claimId = world.claim('c').id;
    world.when(apply('u2')).thenRefused('Conflict');
    world.when(apply('u2', { claimId, takeOver: true }, 'west')).thenRefused('FailedPrecondition');
    world
      .when(apply('u2', { claimId, takeOver: true }), apply('u2', { claimId, takeOver: true }))
      .thenEvents('ClaimTakenOver');
    world.when(apply('u1', { request: { count: 3 } })).thenEvents();
    world
      .and(release('c', { force: true, reason }))
      .when(apply('u2', { claimId }))
      .thenRefused('FailedPrecondition', 'has ended');
  });

  it('has its own Released claim loaded, and makes no new one in the place of one that had moved to it', () => {
    const world = twoClusters().and(apply('u1'), principal('e', 'agent', { cluster: 'east' }));
    const claimId = world.claim('c').id;
    world.and(
      report('east', 'openForMove', 'c', { open: true }),
      agent('west', 'adoptClaim', { namespace: 'a', name: 'c', objectUid: 'u2', claimId }),
      release('c', { force: true, reason }),
    );
    const loaded = (input) => endedToLoad(world.state, 'agents.applyClaim', input, 'e');
    expect([loaded({ objectUid: 'u1' }), loaded({})]).toEqual([[claimId], []]);
    world.when(apply('u2', { claimId }, 'west')).thenRefused('FailedPrecondition', 'has ended');
  });

  it('cannot take over a claim that was made through the API', () => {
    const world = twoClusters().and(mirrored());
    world.when(apply('u1', { claimId: world.claim('c').id, takeOver: true })).thenRefused('FailedPrecondition');
  });

  it('adopts only a claim of its tenant that is open for a move, and only once', () => {
    const world = twoClusters().and(mirrored());
    const adopt = (namespace, objectUid = 'u1') =>
      agent('west', 'adoptClaim', { namespace, name: 'c', objectUid, claimId: world.claim('c').id });
    world.when(adopt('a')).thenRefused('FailedPrecondition', 'not open');
    world
      .and(report('east', 'openForMove', 'c', { open: true }))
      .when(adopt('b'))
      .thenRefused('NotFound');
    world.when(adopt('a'), adopt('a')).thenEvents('ClaimMoved');
    world.when(adopt('a', 'u2')).thenRefused('FailedPrecondition');
    expect([intents(world, 'east'), intents(world, 'west')]).toEqual([['withdraw'], ['show']]);
  });
});

describe('a move', () => {
  const start = run('moves.start', { from: at('east'), to: at('west') });
  const moveId = (world) => world.ask('moves.list').items[0].id;
  const done = (name, kind) => (world) => agent(name, 'report', { reports: [{ kind, moveId: moveId(world) }] })(world);
  const abort = (world) => world.run('moves.abort', { id: moveId(world) });

  it('touches the source only when the target has every claim, and ends when the source has none', () => {
    const world = twoClusters().and(apply('u1'), start);
    world.when(done('west', 'moveCopied'), done('east', 'moveCleared')).thenEvents();
    world.when(apply('u1', { request: { count: 2 } })).thenRefused('FailedPrecondition', 'is in move');
    world
      .and(report('west', 'arrived', 'c', { objectUid: 'u2' }))
      .when(done('east', 'moveCopied'))
      .thenEvents();
    world.when(done('west', 'moveCopied'), done('east', 'moveCleared')).thenEvents('MoveSwitched');
    world.when(abort).thenRefused('FailedPrecondition', 'move back instead');
    world.when(report('east', 'gone', 'c'), done('east', 'moveCleared')).thenEvents('ClusterLetGo', 'MoveFinished');
    expect([intents(world, 'east'), intents(world, 'west')]).toEqual([[], ['show']]);
  });

  it('leaves the target to let go after an abort', () => {
    const world = twoClusters().and(mirrored(), start, abort, release('c'));
    world.when(report('east', 'gone', 'c')).thenEvents('ClusterLetGo');
    world.when(report('west', 'gone', 'c')).thenEvents('ClusterLetGo', 'ClaimReleased');
  });

  it('is refused if the target cannot reach the hosts', () => {
    const world = twoClusters().and(mirrored(), run('clusters.apply', { name: 'west', hostSelector: 'site=far' }));
    world.when(start).thenRefused('FailedPrecondition', 'cluster west cannot reach');
  });
});
