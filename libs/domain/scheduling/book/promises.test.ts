import { describe, expect, it } from 'vitest';
import { booking, claim, given, givenMirrored, host, hosts, hour, pool, release } from '../../testing/steps.js';
import { at, pass, report, run, tenant, until, update } from '../../testing/steps.js';
import type { World } from '../../testing/world.js';
import { loadAround } from '../calendar/load.js';
import { scheduleOf } from '../order/schedule.js';
import { COST } from '../work.js';

const exact = pool({ leaseGrace: '0s' });
const spot = (name: string, fields = {}) => claim(name, { preemptible: true, ...fields });
const broken = (name: string) => run('hosts.quarantine', { name, reason: 'because' });
const capped = (max: number, fields = {}) => tenant('a', { pools: [{ name: 'default', max }], ...fields });
const risks = (world: World) => world.ask('fleet.status').attention.filter(({ kind }) => kind === 'BookingAtRisk');

describe('an accepted booking is on time', () => {
  it('since it cannot be moved to before the notice of a pre-emptible holder is up', () => {
    const world = given(host('n1'), spot('s', { tenant: 'b' }), booking('b', 10, 12));
    world.when(update('b', { startAt: hour(0.1) })).thenRefused('FailedPrecondition', 'does not fit');
    expect(world.and(update('b', { startAt: hour(0.25) }), until(0.25)).hostsOf('b')).toEqual(['n1']);
  });

  it('since a pre-emptible holder cannot renew once it is too late for a notice', () => {
    const start = () => given(exact, host('n1'), spot('s', { lease: '595m' }), booking('b', 10, 12, { tenant: 'b' }));
    const renewal = update('s', { lease: '5h' });
    start().and(until(9.9)).when(renewal).thenRefused('FailedPrecondition', hour(10));
    expect(start().and(until(9.7), renewal, until(9.9), renewal, until(10)).hostsOf('b', 'b')).toEqual(['n1']);
  });

  it('after a paused booking whose window has passed', () => {
    const world = givenMirrored(
      host('n1'),
      booking('paused', 1, 2),
      report('east', 'paused', 'paused', { paused: true }),
    );
    expect(world.and(booking('b', 2, 3, { tenant: 'b' }), until(2)).hostsOf('b', 'b')).toEqual(['n1']);
    expect(world.and(until(4), claim('c', { tenant: 'b' })).hostsOf('c', 'b')).toEqual(['n1']);
  });

  it('after a claim that pre-empted, and still waits for another host to be let go', () => {
    const world = givenMirrored(exact, hosts(2), spot('stuck'), claim('f', { tenant: 'b', count: 2, lease: '1h' }));
    world.and(booking('b', 5, 6, { tenant: 'b', hostNames: ['n2'] }), until(5));
    expect(world.hostsOf('b', 'b')).toEqual(['n2']);
  });

  it('once its tenant has made room under a lowered cap', () => {
    const world = given(hosts(2), claim('c'), spot('s', { tenant: 'b' }), booking('b', 10, 12, { hostNames: ['n2'] }));
    expect(risks(world.and(capped(1)))).toHaveLength(1);
    expect(risks(world.and(release('c')))).toEqual([]);
    expect(world.and(until(10)).hostsOf('b')).toEqual(['n2']);
  });

  it('and is not put at risk under its cap by a timer that is a moment late', () => {
    const world = given(hosts(2), capped(1), claim('c', { lease: '10h' }), booking('b', 11, 12));
    expect(risks(world.and(until(9), pass('1h1s'), capped(1, { maxOpenClaims: 9 })))).toEqual([]);
  });

  it("since its tenant's hosts count against the cap while they are let go", () => {
    const slow = pool({ leaseGrace: '0s', turnaround: '1h' });
    const world = givenMirrored(slow, hosts(2), capped(1, { namespaces: [at('east')] }), claim('c', { lease: '10h' }));
    world.when(booking('b', 10, 12)).thenRefused('FailedPrecondition', hour(11));
  });
});

it('forgets the risk of a booking that becomes a plain claim, which can then pre-empt', () => {
  const world = given(hosts(2), spot('s', { tenant: 'b' }), booking('b', 10, 12, { count: 2 }), broken('n2'));
  world.and(update('b', { startAt: null, count: 1 }));
  expect([risks(world), world.and(until(1)).hostsOf('b')]).toEqual([[], ['n1']]);
});

it('offers a new host to a booking at risk, however many paused ones are overdue', () => {
  const world = givenMirrored(host('n1'));
  for (let n = 1; n <= 64; n++)
    world.and(booking(`p${n}`, n, n + 1), report('east', 'paused', `p${n}`, { paused: true }));
  world.and(until(70), booking('b', 80, 81, { tenant: 'b' }), broken('n1'), host('n2'));
  expect(world.claim('b', 'b').conditions.map(({ type }) => type)).not.toContain('AtRisk');
});

describe('a booking that moves to another host', () => {
  const start = () => given(hosts(1010), capped(2000), booking('b', 10, 12), booking('large', 10, 12, { count: 1000 }));

  it("leaves its tenant's load as it was worked out", () => {
    const world = start();
    const load = () => loadAround(world.state, world.state.claims.of(world.claim('b').id), true);
    const before = load();
    world.when(broken('n1')).thenEvents('HostQuarantined', 'ClaimHostsReserved');
    expect(load()).toBe(before);
  });

  it('does not have the next claim read all reserved hosts again', () => {
    const world = start().and(claim('first', { tenant: 'b' }), broken('n1'));
    const { meter } = scheduleOf(world.state);
    const before = meter.spent;
    world.and(claim('second', { tenant: 'b' }));
    expect(meter.spent - before).toBeLessThan(3 * COST.event);
  });
});

describe('300 bookings of one host', () => {
  const AMOUNT = 300;
  function crowded(): World {
    const world = given(hosts(2));
    for (let n = 0; n < AMOUNT; n++) world.and(booking(`b${n}`, 100 + n, 101 + n, { hostNames: ['n1'] }));
    return world;
  }
  function workOf(world: World, ...steps: Parameters<World['and']>): number {
    const { meter } = scheduleOf(world.state);
    const before = meter.spent;
    world.and(...steps);
    return meter.spent - before;
  }

  it.each([{ lease: '1h' }, { preemptible: true }])('are not looked at again for a claim with %j', (fields) => {
    const steps = [claim('c', { tenant: 'b', hostNames: ['n1'], ...fields }), release('c', { tenant: 'b' })];
    expect(workOf(crowded(), ...steps)).toBeLessThan((AMOUNT * COST.event) / 10);
  });

  it('are not looked at again, when all are at risk, for each that is cancelled', () => {
    expect(workOf(crowded().and(broken('n1')), release('b7'))).toBeLessThan((AMOUNT * COST.event) / 10);
  });
});
