import { describe, expect, it } from 'vitest';
import { at, claim, cluster, given, host, hosts, pass, pool, release } from '../testing/steps.js';
import { report, run, tenant, update } from '../testing/steps.js';

const reason = 'because';
const machine = (n: number) => ({ bmc: { address: `ipmi://192.0.2.${n}`, credentialsName: `login-${n}` } });
const bound = (handOff: boolean, fields = {}) =>
  given(
    cluster('east'),
    cluster('west'),
    tenant('a', { namespaces: ['east', 'west'].map((name) => ({ ...at(name), handOff })) }),
    hosts(2, machine),
    claim('c', { count: 2, target: at('east'), ...fields }),
  );
const disown = run('claims.disown', { tenant: 'a', name: 'c', reason });
const disowned = report('east', 'disowned', 'c');
const fed = (world) => world.ask('agents.desired', { cluster: 'east', epoch: 1 }).claims[0];
const ENDED = ['ClaimEnded', { cause: 'Disowned' }];
const RETIRED = ['HostsReleased', 'HostRetired', 'HostRetired'];

describe('disowning a claim with hand-off', () => {
  it('never shows its agent a releasing host', () => {
    const world = bound(true).when(disown, disown).thenEvents('ClaimDisowned');
    expect(fed(world)).toMatchObject({ disowning: true, placements: [{ intent: 'show', releasing: [] }] });
    world.when(disowned).thenEvents(ENDED, 'ClusterLetGo', ...RETIRED);
    const { claim, ...desired } = fed(world);
    expect(desired).toMatchObject({ bindings: [], placements: [{ intent: 'release', releasing: [] }] });
    world.when(run('claims.disown', { id: claim.id, reason })).thenEvents();
    const about = { claimId: claim.id, namespace: 'a' };
    const reports = ['disowned', 'gone'].map((kind) => ({ kind, ...about }));
    world
      .when(run('agents.report', { cluster: 'east', epoch: 1, reports }))
      .thenEvents('ClusterLetGo', 'ClaimReleased');
  });

  it('keeps its hosts until then, and says when no agent answers', () => {
    const world = bound(true, { lease: '1h' }).and(disown, pass('2h'));
    for (const step of [release('c'), update('c', { count: 1 }), report('east', 'openForMove', 'c', { open: true })])
      world.when(step).thenRefused('FailedPrecondition', 'being disowned');
    expect(world.hostsOf('c')).toEqual(['n1', 'n2']);
    expect(world.ask('fleet.status').attention).toContainEqual(
      expect.objectContaining({ kind: 'StuckClaim', message: expect.stringContaining('waits to be disowned') }),
    );
  });

  it('takes the report only for a claim that is being disowned, and from its home', () => {
    const world = bound(true).when(disowned).thenEvents();
    world
      .and(disown)
      .when(report('west', 'disowned', 'c'))
      .thenEvents();
  });
});

it('disowns a claim without hand-off at once, and quarantines the next record of its machines', () => {
  const world = bound(false)
    .when(disown)
    .thenEvents('ClaimDisowned', ENDED, ...RETIRED);
  expect(world.ask('tasks.list').items).toEqual([]);
  expect(world.and(host('again', machine(1))).host('again').state).toBe('Quarantined');
});

it('refuses to disown a claim that is not at rest', () => {
  const refused = (world, message: string) => world.when(disown).thenRefused('FailedPrecondition', message);
  refused(bound(true).and(report('east', 'paused', 'c', { paused: true })), 'is paused');
  refused(bound(false).and(run('moves.start', { from: at('east'), to: at('west') })), 'until move');
  refused(bound(true).and(update('c', { count: 1 })), 'has releasing hosts');
  refused(bound(true).and(run('ledger.hold', { reason })), 'on hold');
  refused(given(claim('c')), 'is Pending');
  const world = given(pool({ provisioning: true, cleaning: 'required' }), hosts(1), claim('c'));
  world.run('tasks.take', { hostId: world.host('n1').id, worker: world.newId(), timeout: '10m' });
  refused(world, 'a provisioner is at work');
});
