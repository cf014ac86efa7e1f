import { expect, it } from 'vitest';
import { drivable, handOff } from '../../testing/restored.js';
import { agent, booking, claim, givenMirrored, host, hour, run, until } from '../../testing/steps.js';

const object = (name: string, from: number) =>
  agent('east', 'applyClaim', { namespace: 'a', name, objectUid: name, request: { startAt: hour(from), lease: '2h' } });

it("checks an object's booking as any other, and takes its repeat as no change", () => {
  const world = givenMirrored(host('n1'), booking('other', 20, 22, { tenant: 'b' }), object('b', 10));
  world.when(object('second', 11)).thenRefused('FailedPrecondition', hour(12));
  world.when(object('b', 21)).thenRefused('FailedPrecondition', hour(22));
  world.and(until(11)).when(object('b', 10)).thenEvents();
  expect(world.claim('b')).toMatchObject({ phase: 'Bound', expiresAt: hour(12) });
});

it('withdraws the notice of a claim that is being disowned, and never pre-empts it', () => {
  const world = givenMirrored(
    handOff,
    drivable,
    claim('s', { preemptible: true, count: 3 }),
    claim('f', { tenant: 'b' }),
  );
  expect(world.claim('s').preemptAt).toBe(hour(0.25));
  world.and(run('claims.disown', { tenant: 'a', name: 's', reason: 'leaving' }), until(1));
  expect(world.claim('s')).toMatchObject({ phase: 'Bound', preemptAt: undefined });
});
