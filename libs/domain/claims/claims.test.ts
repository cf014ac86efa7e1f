import { describe, expect, it } from 'vitest';
import { limits } from '#contracts';
import {
  claim,
  given,
  givenMirrored,
  host,
  hosts,
  pass,
  pool,
  principal,
  release,
  report,
  run,
  tenant,
  update,
} from '../testing/steps.js';

const reason = 'because';
const replace = (name, broken, fields = {}) =>
  run('claims.replace', { tenant: 'a', name, host: broken, reason, ...fields });
const hostClass = (name, fields = {}) => run('classes.apply', { tenant: 'a', name, ...fields });

describe('a claim', () => {
  it('gets all its hosts or none, and is bound as soon as there are enough', () => {
    const world = given(hosts(2))
      .when(claim('c', { count: 3 }))
      .thenEvents('ClaimRequested');
    expect(world.when(host('n3')).thenEvents('HostRegistered', 'ClaimBound').hostsOf('c')).toHaveLength(3);
  });

  it('keeps a released host from others until its cluster lets go, however long', () => {
    const world = givenMirrored(host('n1'), claim('c'), release('c'));
    world.when(claim('d', { tenant: 'b' }), pass('999d')).thenEvents('ClaimRequested');
    world.when(report('east', 'gone', 'c')).thenEvents('ClusterLetGo', 'ClaimReleased', 'ClaimBound');
  });

  it('gives up its name when it ends, and a new sameName inherits nothing', () => {
    const world = givenMirrored(host('n1'), claim('c'));
    const { id } = world.claim('c');
    world.when(claim('c')).thenRefused('Conflict');
    world.and(release('c'), claim('c'));
    expect(world.claim('c')).toMatchObject({ phase: 'Pending', id: expect.not.stringMatching(id) });
  });

  it('may refuse to wait, or wait only so long', () => {
    given()
      .when(claim('c', { wait: false }))
      .thenRefused('FailedPrecondition', 'needs 1; 0 match');
    given(claim('c', { maxWait: '1m' }))
      .when(pass('1m'))
      .thenEvents(['ClaimEnded', { cause: 'WaitTimedOut' }], 'ClaimReleased');
  });

  it('says in a dry run what would happen', () => {
    const world = given(hosts(2));
    const result = world.run('claims.create', { tenant: 'a', name: 'c', dryRun: true });
    expect(result).toMatchObject({ phase: 'Bound', hosts: [{ name: 'n1' }], explanation: { matching: 2 } });
    expect([world.ask('claims.list').items, world.host('n1').state]).toEqual([[], 'Available']);
  });

  it('is refused past the number that its tenant may have open', () => {
    given(tenant('a', { maxOpenClaims: 1 }), claim('c'))
      .when(claim('d'))
      .thenRefused('FailedPrecondition', 'maxOpenClaims');
  });

  it('draws only on a pool that its tenant was given', () => {
    given(pool({ name: 'gpu' }))
      .when(claim('c', { pool: 'gpu' }))
      .thenRefused('NotFound', 'no pool named gpu');
  });

  it('is adopted with no lease, whatever the cap', () => {
    const world = given(pool({ maxLease: '1h' }), hosts(2), tenant('a', { pools: [{ name: 'default', max: 0 }] }));
    const adopt = (name) => run('claims.adopt', { tenant: 'a', name, hostNames: ['n1', 'n2'] });
    world.when(adopt('c'), pass('2h')).thenEvents('ClaimRequested', ['ClaimBound', { adopted: true }]);
    world.when(adopt('d')).thenRefused('FailedPrecondition', 'already held');
  });
});

describe('changing a claim', () => {
  it('grows all or nothing, and keeps what it has while it waits', () => {
    const world = given(hosts(2), claim('c'), update('c', { count: 3 }));
    expect(world.claim('c')).toMatchObject({ phase: 'Bound', hosts: [{ name: 'n1' }] });
    expect(world.and(host('n3')).hostsOf('c')).toEqual(['n1', 'n2', 'n3']);
  });

  it('gives up an addition that has waited too long', () => {
    given(host('n1'), claim('c'), update('c', { count: 2, maxWait: '1m' }))
      .when(pass('1m'))
      .thenEvents(['ClaimGrowthAbandoned', { count: 1 }]);
  });

  it('shrinks by a host that is in use only if that host is named', () => {
    const inUse = (name) => report('east', 'inUse', 'c', { host: name, inUse: true });
    const world = givenMirrored(hosts(3), claim('c', { count: 3 }), inUse('n2'), inUse('n3'));
    world.when(update('c', { count: 1 })).thenRefused('FailedPrecondition', 'shed');
    world.when(update('c', { count: 2, shed: ['n1', 'n2'] })).thenRefused('Invalid', 'more hosts');
    expect(world.and(update('c', { count: 1, shed: ['n2'] })).hostsOf('c')).toEqual(['n3']);
    expect(world.and(report('east', 'letGo', 'c', { host: 'n1' })).host('n1').state).toBe('Available');
    expect(world.host('n2').state).toBe('Releasing');
  });

  it('changes which hosts it wants only while it has none', () => {
    const world = given(host('n1'), claim('c', { selector: 'rack=r9' }));
    world.when(update('c', { selector: null })).thenEvents('ClaimUpdated', 'ClaimBound');
    world.when(update('c', { selector: 'rack=r1' })).thenRefused('FailedPrecondition', 'selector cannot change');
  });

  it('swaps a broken host, and quarantines it once let go', () => {
    const world = givenMirrored(hosts(2), claim('c'), replace('c', 'n1'));
    expect([world.hostsOf('c'), world.host('n1').state]).toEqual([['n2'], 'Releasing']);
    expect(world.and(report('east', 'letGo', 'c', { host: 'n1' })).host('n1').state).toBe('Quarantined');
    world.when(replace('c', 'n2', { wait: false })).thenRefused('FailedPrecondition', 'would have to wait');
  });

  it('does not let a tenant quarantine the pool by replacing', () => {
    const world = given(hosts(limits.replacements + 2), principal('ta', 'tenant', { tenant: 'a' }), claim('c'));
    const again = () => replace('c', world.hostsOf('c')[0], { by: 'ta' });
    for (let n = 0; n < limits.replacements; n++) world.and(again());
    world.when(again()).thenRefused('FailedPrecondition', 'still quarantined');
  });
});

describe('a lease', () => {
  it('starts at binding, warns, and ends once', () => {
    const world = given(claim('c', { lease: '10h' }), pass('5h'), host('n1'));
    expect(world.claim('c').expiresAt).toBe('2026-03-01T15:00:00.000Z');
    world.when(pass('8h')).thenEvents('ClaimLeaseEnding');
    expect(world.claim('c').conditions.map(({ type }) => type)).toContain('LeaseEnding');
    world
      .when(pass('2h'), pass('2h'))
      .thenEvents('ClaimLeaseExpired', ['ClaimEnded', { cause: 'LeaseExpired' }], 'ClaimReleased');
  });

  it('is renewed from now, which clears the warning', () => {
    const world = given(host('n1'), claim('c', { lease: '10h' }), pass('9h'), update('c', { lease: '10h' }));
    expect(world.claim('c')).toMatchObject({
      expiresAt: '2026-03-01T19:00:00.000Z',
      conditions: [{ type: 'Bound' }, { type: 'Ready' }],
    });
  });

  it("is never longer than the pool's maximum, nor without end", () => {
    const world = given(pool({ maxLease: '1d' }), host('n1'));
    world.when(claim('c', { lease: '2d' })).thenRefused('Invalid', '1d at most');
    expect(world.and(claim('c')).claim('c').expiresAt).toBe('2026-03-02T00:00:00.000Z');
    world.when(update('c', { expiresAt: '2026-03-03T00:00:00Z' })).thenRefused('Invalid', '1d at most');
    world.when(update('c', { lease: null })).thenRefused('Invalid', '1d at most');
  });
});

describe('a paused claim', () => {
  const pause = (paused) => report('east', 'paused', 'c', { paused });

  it('gains and loses no host, and outlives its lease until the pause ends', () => {
    const world = givenMirrored(hosts(3), claim('c', { count: 2, lease: '1h' }), pause(true));
    for (const step of [release('c'), update('c', { count: 1 }), replace('c', 'n1')])
      world.when(step).thenRefused('FailedPrecondition', 'paused');
    world.when(update('c', { count: 3 }), pass('2h')).thenEvents('ClaimUpdated', 'ClaimLeaseEnding');
    world.when(pause(false)).thenEvents('ClaimResumed', 'ClaimLeaseExpired', 'ClaimBound');
    world.when(pass('6m')).thenEvents('ClaimEnded');
  });

  it('yields to an admin alone, and its hosts are then Dirty', () => {
    const world = givenMirrored(host('n1'), principal('ta', 'tenant', { tenant: 'a' }), claim('c'), pause(true));
    world.when(release('c', { force: true, reason, by: 'ta' })).thenRefused('Forbidden');
    expect(world.and(release('c', { force: true, reason })).host('n1').state).toBe('Dirty');
  });
});

describe('a class', () => {
  const labelled = hosts(4, (n) => ({ labels: { kind: n <= 2 ? 'x' : 'y' } }));
  const uses = { class: { tenant: 'a', name: 'k' } };

  it('is narrowed by the claim', () => {
    const world = given(
      labelled,
      hostClass('k', { selector: 'kind=y' }),
      claim('c', { ...uses, hostNames: ['n1', 'n4'], count: 1 }),
    );
    expect(world.hostsOf('c')).toEqual(['n4']);
  });

  it("changes what a Pending claim wants, and never a bound claim's hosts or growth", () => {
    const world = given(
      labelled,
      hostClass('k', { selector: 'kind=x' }),
      claim('c', uses),
      claim('d', { ...uses, count: 2 }),
    );
    world.and(hostClass('k', { selector: 'kind=y' }), update('c', { count: 2 }));
    expect([world.hostsOf('c'), world.hostsOf('d')]).toEqual([
      ['n1', 'n2'],
      ['n3', 'n4'],
    ]);
  });

  it('serves other tenants only if shared, and in use can be neither deleted nor unshared', () => {
    const world = given(hostClass('k'));
    world.when(claim('c', { tenant: 'b', ...uses })).thenRefused('NotFound');
    world.and(hostClass('k', { shared: true }), claim('c', { tenant: 'b', ...uses }));
    world.when(hostClass('k')).thenRefused('FailedPrecondition', 'stay shared');
    const remove = run('classes.delete', { tenant: 'a', name: 'k' });
    world.when(remove).thenRefused('FailedPrecondition', 'in use');
    world
      .and(release('c', { tenant: 'b' }))
      .when(remove)
      .thenEvents('ClassDeleted');
  });
});
