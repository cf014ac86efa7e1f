import assert from 'node:assert/strict';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { HostledgerError } from '#contracts';
import { checkCalendar } from '../../testing/invariants.js';
import { booking, claim, given, hosts, hour, pool, release, tenant, until, update } from '../../testing/steps.js';

const seed = Number(process.env.SEED ?? 1);
const numRuns = Number(process.env.RUNS ?? 80);
const among = fc.constantFrom;
const seldom = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const owner = among('a', 'b');
const rules = {
  count: among(1, 1, 2, 3),
  selector: seldom(among('rack=r0', 'rack=r1', 'gpu')),
  together: seldom(fc.constant({ label: 'rack' })),
  spread: among(undefined, undefined, undefined, { label: 'gpu', maxPerValue: 1 }),
};
const fleet = hosts(6, (n) => ({ labels: { rack: `r${n % 2}`, ...(n > 2 && { gpu: `g${n % 3}` }) } }));

function attempt(world, step) {
  try {
    return world.and(step) && undefined;
  } catch (error) {
    if (!(error instanceof HostledgerError)) throw error;
    return error;
  }
}

const demand = fc.array(
  fc.oneof(
    fc.record({
      kind: fc.constant('book'),
      tenant: owner,
      after: fc.integer({ min: 1, max: 12 }),
      hours: among(1, 2, 5),
      ...rules,
    }),
    fc.record({
      kind: fc.constant('claim'),
      tenant: owner,
      lease: among('1h', '3h', '10h', undefined),
      preemptible: fc.boolean(),
      ...rules,
    }),
    fc.record({ kind: among('release', 'renew', 'grow', 'move'), nth: fc.nat(20) }),
    fc.record({ kind: fc.constant('pass'), hours: among(0.1, 0.5, 2) }),
  ),
  { minLength: 20, maxLength: 60, size: 'max' },
);
const terms = fc.record({
  turnaround: among('0s', '30m'),
  minRun: among('0s', '1h'),
  preemptionNotice: among('0s', '15m'),
  leaseGrace: among('0s', undefined),
});

it('binds every accepted booking on time, promises no host twice, and pre-empts only pre-emptible claims, each for a reason', () => {
  const seen = { onTime: 0, preempted: 0 };
  fc.assert(
    fc.property(terms, demand, (fields, steps) => {
      const world = given(pool(fields), fleet, tenant('a', { pools: [{ name: 'default', max: 4, borrow: 2 }] }));
      let now = 0;
      for (const [n, { kind, after, hours, nth, ...request }] of steps.entries()) {
        const claims = world.ask('claims.list').items;
        const one = claims[nth % claims.length];
        if (kind === 'pass') world.and(until((now += hours)));
        else if (kind === 'claim') attempt(world, claim(`c${n}`, request));
        else if (kind === 'book') {
          const start = attempt(world, booking(`c${n}`, now + after, now + after + hours, request))?.details
            .earliestStart;
          const second = claim(`c${n}`, { ...request, startAt: start, lease: `${hours}h` });
          if (start) assert.equal(attempt(world, second)?.message, undefined, 'the earliest start is refused');
        } else if (one && kind === 'release') attempt(world, release(one.name, { tenant: one.tenant }));
        else if (one) {
          const change = {
            renew: { lease: '8h' },
            grow: { count: one.count + 1 },
            move: { startAt: hour(now + 3), lease: '2h' },
          }[kind];
          attempt(world, update(one.name, { tenant: one.tenant, ...change }));
        }
        checkCalendar(world.state);
      }
      world.and(until(now + 200));
      assert.deepEqual(
        world.ask('claims.list').items.filter(({ startAt, preemptAt }) => startAt ?? preemptAt),
        [],
        'a booking or a pre-emption never ends',
      );

      const requests = new Map();
      const notices = new Map();
      const boundAt = new Map();
      for (const { type, data, at } of world.log) {
        if (data.request) requests.set(data.claimId, data.request);
        const request = requests.get(data.claimId);
        assert.notEqual(type, 'ClaimAtRisk', `a booking is at risk with no fault: ${data.reason}`);
        if (type === 'ClaimPreempting') notices.set(data.claimId, at);
        if (type === 'ClaimBound' && !boundAt.has(data.claimId)) {
          boundAt.set(data.claimId, at);
          if (request.startAt) assert.equal(at, request.startAt, 'a booking began late');
          if (request.startAt) seen.onTime++;
        }
        if (type === 'ClaimEnded' && data.cause === 'LeaseExpired')
          assert(boundAt.has(data.claimId), 'a booking never began');
        if (data.cause !== 'Preempted') continue;
        seen.preempted++;
        const since = (time) => (Date.parse(at) - Date.parse(time)) / 60_000;
        assert(request.preemptible, 'a firm claim was pre-empted');
        assert(since(notices.get(data.claimId)) >= (fields.preemptionNotice === '0s' ? 0 : 15), 'the notice was short');
        assert(since(boundAt.get(data.claimId)) >= (fields.minRun === '0s' ? 0 : 60), 'it ran for less than minRun');
      }
    }),
    { seed, numRuns },
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(20);
});

/** Tries every assignment of hosts to bookings. */
function couldAllFit(all, [first, ...rest], placed = []) {
  if (!first) return true;
  const isTaken = (host) =>
    placed.some((other) => other.hosts.includes(host) && other.from < first.until && first.from < other.until);
  const matches = ({ labels }) =>
    !first.selector || (first.selector === 'gpu' ? labels.gpu : `rack=${labels.rack}` === first.selector);
  const subsets = all
    .filter((host) => matches(host) && !isTaken(host))
    .reduce((sets, host) => [...sets, ...sets.map((set) => [...set, host])], [[]]);
  return subsets
    .filter(
      (set) =>
        set.length === first.count && (!first.together || new Set(set.map(({ labels }) => labels.rack)).size === 1),
    )
    .some((set) => couldAllFit(all, rest, [...placed, { ...first, hosts: set }]));
}

it('accepts no booking that cannot fit, and refuses few that could', () => {
  const { count, selector, together } = rules;
  const wishes = fc.array(
    fc.record({ from: fc.integer({ min: 1, max: 8 }), hours: among(1, 2, 4), count, selector, together }),
    { minLength: 8, maxLength: 8 },
  );
  let [possible, refused] = [0, 0];
  fc.assert(
    fc.property(wishes, (all) => {
      const world = given(fleet);
      const accepted = [];
      for (const [n, { from, hours, ...request }] of all.entries()) {
        const wish = { from, until: from + hours, ...request };
        const fits = couldAllFit(world.ask('hosts.list').items, [wish, ...accepted]);
        const isAccepted = !attempt(world, booking(`c${n}`, from, from + hours, request));
        assert(fits || !isAccepted, 'a booking that cannot fit was accepted');
        if (isAccepted) accepted.push(wish);
        if (fits) [possible, refused] = [possible + 1, refused + Number(!isAccepted)];
      }
    }),
    { seed, numRuns },
  );
  if (process.env.RUNS) console.info(`${refused} of ${possible} bookings that could fit were refused`);
  expect(refused / possible).toBeLessThan(0.02);
});
