import { describe, expect, it } from 'vitest';
import { claim, given, host, hosts, pass, pool, release, run, tenant, update } from '../testing/steps.js';

const replace = (name) => run('claims.replace', { tenant: 'a', name: 'c', host: name, reason: 'broken' });

describe('kept hosts', () => {
  /** In this pool, one of two hosts is kept for the claim `wide`. */
  const keeping = (pool, wide) => [
    run('pools.apply', { name: pool, cleaning: 'none' }),
    hosts(2, (n) => ({ name: `${pool}${n}`, pool })),
    ...['x', 'y'].map((name) => claim(`${name}-${pool}`, { pool })),
    claim(wide, { pool, count: 2 }),
    pass('11m'),
    claim(`narrow-${pool}`, { pool }),
    release(`y-${pool}`),
  ];

  it('stay with their pool when the claim changes pool', () => {
    const pools = ['p', 'q'].map((name) => ({ name }));
    const world = given(...pools.map((one) => run('pools.apply', one)), tenant('a', { pools }));
    world.and(...keeping('p', 'older'), ...keeping('q', 'newer'));
    world.when(update('newer', { pool: 'p', count: 1 })).thenEvents('ClaimUpdated', 'ClaimBound');
    expect([world.hostsOf('newer'), world.hostsOf('narrow-q')]).toEqual([[], ['q2']]);
    expect(world.and(release('x-p')).hostsOf('older')).toEqual(['p1', 'p2']);
  });
});

describe('a replacement', () => {
  it("does not use up growth's maxWait", () => {
    const world = given(host('n1'), claim('c', { maxWait: '1h' }), replace('n1'), pass('2h'));
    world.when(update('c', { count: 2 }), pass('59m')).thenEvents('ClaimUpdated');
    world.when(pass('1m')).thenEvents(['ClaimGrowthAbandoned', { count: 1 }]);
  });

  it('is served while the claim waits to grow', () => {
    const world = given(hosts(2), claim('c'), update('c', { count: 5 }), replace('n1'));
    expect(world.hostsOf('c')).toEqual(['n2']);
  });

  it('is served while another waits', () => {
    const world = given(hosts(2), claim('c', { count: 2 }), replace('n1'), replace('n2'), host('n3'));
    expect(world.hostsOf('c')).toEqual(['n3']);
    expect(world.and(host('n4')).hostsOf('c')).toEqual(['n3', 'n4']);
  });

  it('is not cancelled by giving up another host', () => {
    const world = given(pool({ cleaning: 'required' }), hosts(3), claim('c', { count: 3 }), replace('n1'));
    expect(world.and(update('c', { count: 2, shed: ['n2'] })).hostsOf('c')).toEqual(['n3']);
    expect(world.and(host('n4')).hostsOf('c')).toEqual(['n3', 'n4']);
  });
});
