import { describe, expect, it } from 'vitest';
import { drivable, handOff, only, restored } from '../testing/restored.js';
import { claim, hosts, release, run, update } from '../testing/steps.js';

describe('a recovery keeps what was acknowledged during the hold:', () => {
  it('a changed field, beside one that only the cluster has', () => {
    const { world, recover } = restored([hosts(3), claim('x')], [update('x', { count: 2 })]);
    world.and(update('x', { priority: 7, maxWait: '2h' }));
    recover();
    expect(world.claim('x')).toMatchObject({ count: 2, priority: 7, maxWait: '2h' });
  });

  it('a higher count', () => {
    const { world, recover } = restored([hosts(3), claim('x')], []);
    world.and(update('x', { count: 3 }));
    recover();
    expect(world.claim('x').count).toBe(3);
  });

  it.each([
    ['mirrored', [hosts(3)]],
    ['handed off', [handOff, drivable]],
  ])('a lower count, and the host that it gave up (%s)', (_, fleet) => {
    const { world, recover } = restored([...fleet, claim('x', { count: 2 })], []);
    world.and(update('x', { count: 1, shed: ['n1'] }));
    recover();
    expect(world.claim('x')).toMatchObject({ count: 1, hosts: [{ name: 'n2' }], releasing: [{ name: 'n1' }] });
  });

  it('a lower count of a claim that had grown, whose extra host is not wiped', () => {
    const { world, recover } = restored([hosts(3), claim('x', { count: 2 })], [update('x', { count: 3 })]);
    world.and(update('x', { count: 1, shed: ['n1'] }));
    expect(recover().flagged).toContain('n3');
    expect(world.claim('x')).toMatchObject({ count: 1, hosts: [{ name: 'n2' }] });
  });

  it('a shorter lease', () => {
    const { world, recover } = restored([hosts(1), claim('x', { lease: '30d' })], []);
    const { expiresAt } = world.and(update('x', { lease: '3d' })).claim('x');
    recover();
    expect(world.claim('x').expiresAt).toBe(expiresAt);
  });

  it('a release', () => {
    const { world, recover } = restored([hosts(1), claim('x')], []);
    world.and(release('x'));
    recover();
    expect(world.host('n1').state).toBe('Releasing');
  });

  it('a new claim with the name of a lost one, which is then a problem', () => {
    const { world, recover } = restored([hosts(1)], [claim('x')]);
    const { id } = world.and(claim('x')).claim('x');
    expect(recover({ leaveOut: true }).problems).toEqual([expect.stringContaining('during the hold')]);
    expect(world.claim('x')).toMatchObject({ id, phase: 'Pending' });
  });

  it('an adoption of a host that a cluster shows, which is then a problem', () => {
    const { world, recover } = restored([hosts(1)], [claim('x')]);
    world.and(run('claims.adopt', { tenant: 'b', name: 'y', ...only('n1'), target: null, reason: 'it runs' }));
    expect(recover({ leaveOut: true }).problems).toEqual([expect.stringContaining('during the hold')]);
    expect(world.hostsOf('y', 'b')).toEqual(['n1']);
  });

  it('a change from while the head was only unconfirmed, but none from an earlier hold', () => {
    const { world, recover } = restored([hosts(3), claim('x')], [update('x', { count: 2 })]);
    world.and(
      update('x', { count: 3 }),
      update('x', { count: 1, maxWait: '2h' }),
      run('ledger.resume', { reason: 'r' }),
    );
    world.run('ledger.awaitConfirmation', { mustHaveSeen: 1 });
    world.and(update('x', { priority: 7 }), run('ledger.hold', { reason: 'restored' }));
    recover();
    expect(world.claim('x')).toMatchObject({ count: 2, priority: 7, maxWait: undefined });
  });
});
