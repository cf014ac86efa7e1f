import assert from 'node:assert/strict';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isInService } from '../../model/service.js';
import { applySettling, kinds, runToEnd, State } from '../../index.js';
import { everyCommand, performAny, wideWorld } from '../../testing/every-command.js';
import { checkCalendar } from '../../testing/invariants.js';
import {
  among,
  claimRef,
  command,
  count,
  hostName,
  performAll,
  seldom,
  selector,
} from '../../testing/random-commands.js';
import { hosts } from '../../testing/steps.js';

const request = {
  ...claimRef,
  count,
  selector: seldom(selector),
  together: seldom(fc.constant({ label: 'rack' })),
  site: among('east', null),
};
const calendarCommand = fc.oneof(
  command(3, '@book', { ...request, minutes: among(0, 20, 90), lease: among('30m', '2h') }),
  command(3, 'claims.create', { ...request, preemptible: fc.constant(true), lease: seldom(fc.constant('3h')) }),
  command(1, '@drain', { name: hostName, minutes: among(10, 120) }),
  command(1, 'pools.apply', {
    name: fc.constant('default'),
    cleaning: among('none', 'required'),
    minRun: among('0s', '30m'),
  }),
);

function perform(world, { name, input }) {
  const { minutes, ...fields } = input;
  const timeIn = (more) => new Date(Date.parse(world.now) + more * 60_000).toISOString();
  if (name === '@book')
    return performAny(world, { name: 'claims.create', input: { ...fields, startAt: timeIn(minutes) } });
  if (name === '@drain')
    return world.run('hosts.maintain', {
      ...fields,
      reason: 'drain',
      from: timeIn(minutes),
      until: timeIn(minutes + 60),
    });
  return performAny(world, { name, input });
}

/** What a broker that started now, with no index and nothing asleep, would do at once. */
function eventsAfterRestart(world) {
  const state = Object.assign(new State(), { position: world.state.position });
  for (const kind of kinds) for (const record of world.state.table(kind).all()) state.load(record);
  const applied = [];
  runToEnd(applySettling(state, { ...world, newId: () => crypto.randomUUID() }, applied));
  return applied.map(({ event }) => event);
}

it('overlooks nothing, promises no host twice and ends no firm claim, among faults, moves, holds and recoveries', () => {
  const seen = new Set();
  fc.assert(
    fc.property(everyCommand, fc.infiniteStream(fc.option(calendarCommand, { freq: 2 })), (commands, more) => {
      const world = wideWorld().and(hosts(5, (n) => ({ labels: { rack: `r${n % 3}` } })));
      for (const one of commands.slice(0, 80).flatMap((daily) => [daily, more.next().value ?? []].flat())) {
        const from = world.log.length;
        performAll(world, [one], perform);
        if (!isInService(world.state) || world.log.length === from) continue;
        checkCalendar(world.state);
        assert.deepEqual(eventsAfterRestart(world), [], `after ${JSON.stringify(one)}`);
      }
      const preemptible = new Set();
      for (const { type, data } of world.log) {
        if (data.request) preemptible[data.request.preemptible ? 'add' : 'delete'](data.claimId);
        assert(data.cause !== 'Preempted' || preemptible.has(data.claimId), 'a firm claim was pre-empted');
        seen.add(data.cause === 'Preempted' ? data.cause : type);
      }
    }),
    { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 60), endOnFailure: true },
  );
  expect([...seen]).toEqual(
    expect.arrayContaining(['Preempted', 'ClaimPreemptionWithdrawn', 'ClaimNoLongerAtRisk', 'ClaimBookingStarted']),
  );
});
