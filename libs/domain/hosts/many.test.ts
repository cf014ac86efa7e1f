import { describe, expect, it } from 'vitest';
import { claim, cleaned, given, host, hosts, pass, pool, release, run } from '../testing/steps.js';
import type { World } from '../testing/world.js';

const [reason, selector] = ['because', 'rack=r1'];
const rack = (count: number) =>
  given(
    hosts(count, () => ({ labels: { rack: 'r1' } })),
    host('other'),
  );
const statesOf = (world: World) => world.ask('hosts.list').items.map(({ name, state }) => `${name} ${state}`);
const retire = (fields) => run('hosts.retire', { reason, ...fields });

describe('by selector', () => {
  it('quarantines and restores, but not on a dry run', () => {
    const world = rack(3).and(claim('c', { hostNames: ['n3'] }));
    world.when(run('hosts.quarantine', { selector, reason, dryRun: true })).thenEvents();
    expect(world.run('hosts.quarantine', { selector, reason })).toEqual({ count: 3, names: ['n1', 'n2', 'n3'] });
    expect(statesOf(world)).toEqual(['n1 Quarantined', 'n2 Quarantined', 'n3 Bound', 'other Available']);
    world.when(run('hosts.restore', { pool: 'default', dryRun: true })).thenEvents();
    expect(world.run('hosts.restore', { pool: 'default' })).toEqual({ count: 3, names: ['n1', 'n2', 'n3'] });
    expect(statesOf(world)).toEqual(['n1 Dirty', 'n2 Dirty', 'n3 Bound', 'other Available']);
    expect(world.host('n3').quarantine).toBeUndefined();
  });

  it('undoes a retirement, and with since no earlier one or earlier quarantine', () => {
    const world = rack(4).and(retire({ name: 'n1' }), pass('1d'));
    const since = world.now;
    world.and(retire({ selector }));
    expect(world.run('hosts.restore', { selector, since }).names).toEqual(['n2', 'n3', 'n4']);
    world.and(run('hosts.quarantine', { name: 'n2', reason: 'a fan' }), pass('1d'));
    world.and(run('hosts.quarantine', { selector, reason }));
    expect(world.run('hosts.restore', { selector, since: world.now })).toMatchObject({
      names: ['n3', 'n4'],
      skipped: [{ name: 'n2', reason: expect.stringContaining('a fan') }],
    });
  });

  it.each(['quarantine', 'maintain'])('does not have a host wiped for which an earlier %s still stood', (verb) => {
    const world = rack(2).and(run(`hosts.${verb}`, { name: 'n1', reason: 'keep the disks' }), pass('1d'));
    const since = world.now;
    expect(world.and(retire({ selector })).run('hosts.restore', { selector, since })).toMatchObject({
      names: ['n2'],
      skipped: [{ name: 'n1', reason: expect.stringContaining('keep the disks') }],
    });
  });

  it('restores the newest record of a machine, and says why it passes over the others', () => {
    const labels = { rack: 'r1' };
    const world = rack(2).and(retire({ selector }), host('n1', { labels }), host('n2', { labels }));
    const { id } = world.run('hosts.retire', { name: 'n2', reason });
    expect(world.run('hosts.restore', { selector })).toMatchObject({ names: ['n2'], skippedCount: 2 });
    expect(world.host('n2')).toMatchObject({ id, state: 'Dirty' });
  });

  it.each([[[]], [[retire({ selector })]]])('has no host wiped that may be in use, unless told to', (steps) => {
    const entries = () => [{ host: { name: 'busy', labels: { rack: 'r1' } }, inUse: 'it runs' }];
    const world = given((w) => w.run('imports.commit', { importId: w.newId(), chunks: 1, entries }), ...steps);
    expect(world.run('hosts.restore', { selector })).toMatchObject({
      count: 0,
      skipped: [{ name: 'busy', reason: expect.stringContaining('may be in use') }],
    });
    expect(world.run('hosts.restore', { selector, evenInUse: true }).names).toEqual(['busy']);
  });

  it('does not bring a disowned host back to be wiped', () => {
    const world = rack(1).and(claim('c', { selector }), run('claims.disown', { tenant: 'a', name: 'c', reason }));
    expect(world.run('hosts.restore', { selector })).toMatchObject({ count: 0, skippedCount: 1 });
  });

  it.each(['retire', 'quarantine', 'restore'])('refuses to %s another number of hosts than ifCount, or all', (verb) => {
    const world = rack(2).and(run('hosts.quarantine', { selector, reason: 'a fan' }));
    world.when(run(`hosts.${verb}`, { selector, reason, ifCount: 1 })).thenRefused('FailedPrecondition', '2 hosts');
    world.when(run(`hosts.${verb}`, { selector: '', reason })).thenRefused('Invalid', 'every host');
    expect(world.run(`hosts.${verb}`, { selector, reason, ifCount: 2 }).count).toBe(2);
  });
});

describe('retiring', () => {
  const used = (cleaning) => given(pool({ cleaning }), hosts(2), claim('c', { hostNames: ['n1'] }), release('c'));

  it.each(['required', 'none'])('says whose data stays on the disks, under the cleaning rule %s', (cleaning) => {
    const world = used(cleaning);
    expect(world.run('hosts.retire', { pool: 'default', reason, dryRun: true }).unwipedCount).toBe(1);
    expect(world.run('hosts.retire', { name: 'n1', reason }).unwiped).toEqual({ tenant: 'a' });
    expect(world.run('hosts.retire', { name: 'n2', reason }).unwiped).toBeUndefined();
  });

  it.each([
    [{}, undefined],
    [{ kind: 'metadata' }, { tenant: 'a' }],
  ])('counts only an erasure as a wipe: %j', (report, unwiped) => {
    const world = used('required').and(cleaned('n1', report));
    expect(world.run('hosts.retire', { name: 'n1', reason }).unwiped).toEqual(unwiped);
  });

  it('warns of a Dirty host that no tenant is known to have had', () => {
    const world = given(
      host('n1'),
      run('hosts.quarantine', { name: 'n1', reason }),
      run('hosts.restore', { name: 'n1' }),
    );
    expect(world.run('hosts.retire', { name: 'n1', reason }).unwiped).toEqual({});
  });
});
