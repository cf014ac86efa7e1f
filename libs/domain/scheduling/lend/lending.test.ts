import { describe, expect, it } from 'vitest';
import { booking, claim, cleaned, given, givenMirrored, host, hosts, hour, pass, pool } from '../../testing/steps.js';
import { release, report, tenant, until } from '../../testing/steps.js';

const spot = (name, fields = {}) => claim(name, { preemptible: true, ...fields });
const firm = (name, fields = {}) => claim(name, { tenant: 'b', ...fields });
const noticed = (world) => world.ask('claims.list').items.flatMap(({ name, preemptAt }) => (preemptAt ? name : []));
const capped = (name, max, borrow = 0) => tenant(name, { pools: [{ name: 'default', max, borrow }] });

describe('a pre-emptible claim', () => {
  it('may pass its cap by what the grant lets it borrow', () => {
    const world = given(hosts(5), capped('a', 1, 2), claim('c'), claim('d'), spot('s', { count: 2 }), spot('t'));
    expect(['c', 'd', 's', 't'].map((name) => world.hostsOf(name).length)).toEqual([1, 0, 2, 0]);
  });

  it('gets its notice, and its hosts go through cleaning to the claim that asked', () => {
    const world = given(
      pool({ cleaning: 'required' }),
      hosts(2),
      spot('s'),
      firm('f', { count: 2 }),
      spot('next'),
      firm('small'),
    );
    expect(world.claim('s')).toMatchObject({ preemptAt: hour(0.25), conditions: [{}, {}, { type: 'Preempting' }] });
    expect([world.claim('f', 'b').conditions[0].reason, world.hostsOf('next'), world.hostsOf('small', 'b')]).toEqual([
      'Reclaiming',
      [],
      [],
    ]);
    world.when(until(0.25)).thenEvents(['ClaimEnded', { cause: 'Preempted' }], 'ClaimReleased');
    expect(world.and(cleaned('n1')).hostsOf('f', 'b')).toEqual(['n1', 'n2']);
  });

  it('runs for minRun at least', () => {
    expect(given(pool({ minRun: '2h' }), host('n1'), spot('s'), pass('1h'), firm('f')).claim('s').preemptAt).toBe(
      hour(2),
    );
  });

  it.each([
    ['is released', release('f', { tenant: 'b' })],
    ['gets another host', host('n2')],
  ])('has its notice withdrawn if the claim that asked %s', (_, step) => {
    expect(given(host('n1'), spot('s'), firm('f'), step, until(1)).claim('s')).toMatchObject({
      phase: 'Bound',
      preemptAt: undefined,
    });
  });

  it.each([
    ['another pre-emptible one', [spot('f', { tenant: 'b', priority: 9 })]],
    ['a claim past its cap', [capped('b', 0), firm('f')]],
    ['a claim that would not then be met', [host('n2'), firm('other'), firm('f', { count: 2 })]],
  ])('is not pre-empted for %s', (_, steps) => {
    expect(noticed(given(host('n1'), spot('s'), ...steps))).toEqual([]);
  });

  it('is not pre-empted while it is paused', () => {
    const pause = (paused) => report('east', 'paused', 's', { paused });
    const world = givenMirrored(host('n1'), spot('s'), pause(true), firm('f'));
    expect([noticed(world), noticed(world.and(pause(false)))]).toEqual([[], ['s']]);
  });

  it.each([
    ['the fewest hosts', [spot('big', { count: 2, priority: -1 }), spot('small')], 'small'],
    [
      'a borrower first',
      [tenant('c'), capped('a', 1, 5), spot('borrows', { count: 2 }), spot('within', { tenant: 'c' })],
      'borrows',
    ],
    ['then the lowest priority', [spot('low', { priority: -1 }), pass('1m'), spot('x'), spot('y')], 'low'],
    ['then the newest', [spot('x'), spot('y'), pass('1m'), spot('newest')], 'newest'],
  ])('is chosen by %s', (_, steps, victim) => {
    expect(noticed(given(hosts(3), ...steps, firm('f')))).toEqual([victim]);
  });

  it('uses a booked host, and is out of the way when the booking starts', () => {
    const world = given(
      pool({ turnaround: '1h' }),
      host('n1'),
      booking('b', 10, 12, { tenant: 'b' }),
      spot('s'),
      until(8.7),
    );
    expect([world.hostsOf('s'), noticed(world)]).toEqual([['n1'], []]);
    expect(world.and(until(8.75)).claim('s').preemptAt).toBe(hour(9));
    expect(world.and(until(9), spot('late'), until(10)).hostsOf('b', 'b')).toEqual(['n1']);
  });

  it('is spared if the booking can have another host', () => {
    const world = given(host('n1'), booking('b', 10, 12, { tenant: 'b' }), spot('s'), host('n2'), until(10));
    expect([world.hostsOf('s'), world.hostsOf('b', 'b')]).toEqual([['n1'], ['n2']]);
  });
});
