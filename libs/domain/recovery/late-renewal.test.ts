import { expect, it } from 'vitest';
import { restored } from '../testing/restored.js';
import { claim, hosts, pass, update } from '../testing/steps.js';

const lapsed = [hosts(1), claim('x', { lease: '10h' }), pass('10h'), pass('1h')];

it('keeps a claim that was renewed after its end, in the time that a restore lost', () => {
  const { world, recover } = restored(lapsed, [update('x', { lease: '30d' })]);
  recover();
  expect(world.claim('x')).toMatchObject({
    phase: 'Bound',
    hosts: [{ name: 'n1' }],
    expiresAt: '2026-03-31T11:00:00.000Z',
  });
});

it('leaves one ended that was not, and takes no such renewal during the hold', () => {
  const { world, recover } = restored(lapsed, []);
  world.when(update('x', { lease: '30d' })).thenRefused('FailedPrecondition', 'on hold');
  recover();
  expect(world.claim('x').phase).toBe('Releasing');
});
