import { describe, expect, it } from 'vitest';
import { claim, cleaned, given, hosts, pool, release, run } from '../testing/steps.js';

const held = () => given(pool({ cleaning: 'none' }), hosts(2), claim('c', { hostNames: ['n1'] }));
const statesOf = (world) => world.ask('hosts.list').items.map(({ state }) => state);

describe("a pool that requires cleaning gives out no host with a tenant's data", () => {
  it('when its rule becomes that', () => {
    const world = held().and(release('c'), pool({ cleaning: 'required' }));
    expect(statesOf(world)).toEqual(['Quarantined', 'Available']);
    world.and(run('hosts.restore', { pool: 'default' }), cleaned('n1'));
    expect(statesOf(world)).toEqual(['Available', 'Available']);
  });

  it('when the host was bound under another rule', () => {
    expect(statesOf(held().and(pool({ cleaning: 'required' }), release('c')))).toEqual(['Dirty', 'Available']);
  });

  it('when a provisioner reports less than an erasure', () => {
    const world = held().and(pool({ cleaning: 'required' }), release('c'));
    world.run('principals.create', { name: 'p', role: 'provisioner', pools: ['default'] });
    expect(statesOf(world.and(cleaned('n1', { by: 'p', kind: 'metadata' })))).toEqual(['Quarantined', 'Available']);
  });

  it('when the host comes from another pool', () => {
    const world = held().and(release('c'), run('pools.apply', { name: 'strict' }));
    for (const name of ['n1', 'n2']) world.run('hosts.update', { name, pool: 'strict' });
    expect(statesOf(world)).toEqual(['Quarantined', 'Available']);
  });
});
