import { describe, expect, it } from 'vitest';
import { restored } from '../testing/restored.js';
import { booking, claim, host, hour, until, update } from '../testing/steps.js';

describe('a recovery', () => {
  it.each([
    ['firm', {}, { preemptible: true }, undefined],
    ['pre-emptible', { preemptible: true }, {}, true],
  ])('leaves a bound claim %s, whatever a refused edit of its object says', (_, fields, edit, preemptible) => {
    const { world, surveys, recover } = restored([host('n1'), claim('x', fields)], []);
    Object.assign(surveys[0].claims[0].request, edit);
    recover();
    expect(world.claim('x').preemptible).toBe(preemptible);
  });

  it('counts no host as borrowed for a claim that became firm before it was bound', () => {
    const waiting = claim('x', { preemptible: true, count: 2 });
    const { world, recover } = restored([host('n1'), waiting], [update('x', { preemptible: null, count: 1 })]);
    recover();
    expect([world.claim('x').preemptible, world.state.hosts.withKey('n1').holding.use]).toEqual([undefined, undefined]);
  });

  it('adopts a lost booking, which binds at its start', () => {
    const { world, surveys, recover } = restored([host('n1')], [booking('b', 10, 12)]);
    Object.assign(surveys[0].claims[0].request, { startAt: hour(10), lease: '2h' });
    recover();
    world.run('hosts.vouch', { name: 'n1', reason: 'checked' });
    expect(world.and(until(9)).claim('b').phase).toBe('Pending');
    expect(world.and(until(10)).claim('b')).toMatchObject({ phase: 'Bound', expiresAt: hour(12) });
  });
});
