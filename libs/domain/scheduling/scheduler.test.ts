import { describe, expect, it } from 'vitest';
import { at, claim, cluster, given, host, hosts, pass, pool, release, run, tenant, update } from '../testing/steps.js';

const reasonOf = (world, name, owner = 'a') =>
  world.claim(name, owner).conditions.find(({ type }) => type === 'Ready').reason;
const capped = (name, max, weight = 1) => tenant(name, { pools: [{ name: 'default', max, weight }] });
/** n1 and n2 in r1, n3 and n4 in r2, and so on. */
const racks = (count) => hosts(count, (n) => ({ labels: { rack: `r${Math.ceil(n / 2)}` } }));

describe('which hosts', () => {
  const fleet = () =>
    given(host('n1', { labels: { gen: '3', ssd: '' } }), host('n2', { labels: { gen: '10' } }), host('n3'));

  it.each([
    ['gen=3', ['n1']],
    ['gen!=3', ['n2', 'n3']],
    ['gen in (3, 10)', ['n1', 'n2']],
    ['gen notin (3,10)', ['n3']],
    ['ssd', ['n1']],
    ['!ssd,gen', ['n2']],
    ['gen>4', ['n2']],
    ['gen<4', ['n1']],
    [{ matchExpressions: [{ key: 'gen', operator: 'Gt', values: ['3'] }] }, ['n2']],
    [{ matchLabels: { gen: '3' } }, ['n1']],
  ])('%j', (selector, names) => {
    expect(
      fleet()
        .and(claim('c', { selector, count: names.length }))
        .hostsOf('c'),
    ).toEqual(names);
    expect(
      fleet()
        .and(claim('c', { selector, count: names.length + 1 }))
        .hostsOf('c'),
    ).toEqual([]);
  });

  it('takes the smallest that fits, so a plain request leaves the GPU machine', () => {
    const world = given(
      host('a', { hardware: { gpus: 8, cpus: 8 } }),
      host('b', { hardware: { cpus: 64 } }),
      host('c', { hardware: { cpus: 16 } }),
    );
    world.and(claim('plain'), claim('wide', { minimum: { cpus: 8 } }));
    expect([world.hostsOf('plain'), world.hostsOf('wide')]).toEqual([['c'], ['b']]);
  });

  it('takes named hosts, and waits for them', () => {
    const world = given(hosts(3), claim('c'), claim('named', { hostNames: ['n1', 'n3'] }));
    expect(world.hostsOf('named')).toEqual([]);
    expect(world.and(release('c')).hostsOf('named')).toEqual(['n1', 'n3']);
  });

  it('takes only what the target cluster reaches, and follows a change of that', () => {
    const world = given(
      racks(4),
      cluster('east', { hostSelector: 'rack=r2' }),
      tenant('a', { namespaces: [at('east')] }),
      claim('c'),
      claim('d', { count: 2 }),
    );
    expect([world.hostsOf('c'), world.hostsOf('d')]).toEqual([['n3'], []]);
    world.when(run('clusters.apply', { name: 'east' })).thenEvents('ClusterApplied', 'ClaimBound');
  });

  it('keeps a spread through growth and replacement', () => {
    const world = given(
      racks(6),
      claim('c', { count: 2, spread: { label: 'rack', maxPerValue: 1 } }),
      update('c', { count: 3 }),
    );
    expect(world.hostsOf('c')).toEqual(['n1', 'n3', 'n5']);
    expect(
      world.and(run('claims.replace', { tenant: 'a', name: 'c', host: 'n3', reason: 'dead' })).hostsOf('c'),
    ).toEqual(['n1', 'n4', 'n5']);
    expect(reasonOf(world.and(update('c', { count: 4 })), 'c')).toBe('ExceedsPool');
  });

  it('keeps hosts together through growth', () => {
    const world = given(racks(4), claim('other'), claim('c', { count: 2, together: { label: 'rack' } }));
    expect(world.hostsOf('c')).toEqual(['n3', 'n4']);
    world.when(update('c', { count: 3 })).thenEvents('ClaimUpdated');
    world.when(host('n5', { labels: { rack: 'r2' } })).thenEvents('HostRegistered', 'ClaimBound');
  });
});

describe('sharing', () => {
  it('holds a tenant to its cap, and takes nothing away when that is lowered', () => {
    const world = given(hosts(4), capped('a', 2), claim('c', { count: 2 }), claim('d'));
    expect(reasonOf(world, 'd')).toBe('CapReached');
    world.when(capped('a', 1)).thenEvents('TenantApplied');
    world.when(capped('a', 3)).thenEvents('TenantApplied', 'ClaimBound');
  });

  it('gives the next host to the tenant furthest below its weighted share', () => {
    const world = given(capped('a', 99, 1), capped('b', 99, 3));
    for (const owner of ['a', 'b']) for (let n = 0; n < 8; n++) world.and(claim(`c${n}`, { tenant: owner }));
    world.and(hosts(8));
    expect(['a', 'b'].map((owner) => world.ask('hosts.list', { tenant: owner }).items.length)).toEqual([2, 6]);
  });

  it('orders a tenant by priority and then age, and lets priority buy nothing against others', () => {
    const world = given(
      claim('first', { tenant: 'b' }),
      claim('old'),
      claim('young'),
      claim('urgent', { priority: 9 }),
      hosts(3),
    );
    expect([
      world.hostsOf('first', 'b'),
      world.hostsOf('urgent'),
      world.hostsOf('old'),
      world.hostsOf('young'),
    ]).toEqual([['n1'], ['n2'], ['n3'], []]);
  });

  const starving = () =>
    given(hosts(2), claim('s1', { tenant: 'b' }), claim('s2', { tenant: 'b' }), claim('large', { count: 2 }));

  it('lets small claims pass a large one for a while, and then keeps freed hosts for it', () => {
    const world = starving().and(release('s1', { tenant: 'b' }));
    world.when(claim('s3', { tenant: 'b' })).thenEvents('ClaimRequested', 'ClaimBound');
    world.and(pass('10m'), release('s3', { tenant: 'b' }));
    world.when(claim('s4', { tenant: 'b' })).thenEvents('ClaimRequested', 'ClaimKeepingStarted');
    expect(world.ask('claims.explain', { tenant: 'b', name: 's4' })).toMatchObject({ kept: 1, free: 0, ahead: 1 });
    expect(world.and(release('s2', { tenant: 'b' })).hostsOf('large')).toEqual(['n1', 'n2']);
  });

  it('keeps them for a bounded time', () => {
    const world = starving().and(pass('10m'), release('s1', { tenant: 'b' }), claim('s3', { tenant: 'b' }));
    world.when(pass('59m')).thenEvents();
    world.when(pass('1m')).thenEvents('ClaimKeepingLapsed', 'ClaimBound');
  });

  it.each([
    ['ExceedsPool', [claim('large', { count: 3 })]],
    ['ExceedsCap', [capped('a', 1), claim('large', { count: 2 })]],
  ])('lets a claim that is %s block nobody', (reason, steps) => {
    const world = given(hosts(2), ...steps, pass('1h'));
    expect(reasonOf(world, 'large')).toBe(reason);
    world.when(claim('small', { tenant: 'b' })).thenEvents('ClaimRequested', 'ClaimBound');
  });

  it('binds nothing and ends no lease while the ledger is on hold', () => {
    const world = given(hosts(2), claim('c', { lease: '1h' }), run('ledger.hold', { reason: 'restored' }));
    world.when(claim('d'), pass('2h')).thenEvents('ClaimRequested');
    expect(reasonOf(world, 'd')).toBe('LedgerOnHold');
    world
      .when(run('ledger.resume', { reason: 'checked' }))
      .thenEvents('LedgerResumed', 'ClaimLeaseEnding', 'ClaimLeaseExpired', 'ClaimBound');
  });
});

it('explains a wait in numbers', () => {
  const world = given(
    pool({ cleaning: 'required' }),
    hosts(8),
    claim('held', { count: 3 }),
    claim('used'),
    release('used'),
  );
  world.and(
    run('hosts.maintain', { name: 'n8', reason: 'fans' }),
    claim('first', { count: 4 }),
    claim('c', { count: 4 }),
  );
  expect(world.ask('claims.explain', { tenant: 'a', name: 'c' }).message).toBe(
    'needs 4; 8 match; 3 are held, 1 dirty, 1 in maintenance, 3 free; 1 claim is ahead',
  );
});
