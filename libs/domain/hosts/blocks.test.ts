import { describe, expect, it } from 'vitest';
import { limits } from '#contracts';
import { claim, given, host, hosts, pool, principal, release, run } from '../testing/steps.js';

const reason = 'because';
const racked = hosts(2, () => ({ labels: { rack: 'r1' } }));
const maintain = (fields) => run('hosts.maintain', fields);
const quarantine = (why) => run('hosts.quarantine', { name: 'n1', reason: why });
const restore = run('hosts.restore', { name: 'n1' });
const recover = [run('ledger.hold', { reason }), run('ledger.recover', { surveys: [], reason })];
const blocksOf = (world, name = 'n1') => world.host(name).blocks.map((block) => `${block.cause}: ${block.reason}`);

describe('a maintenance', () => {
  const psu = maintain({ name: 'n1', reason: 'power supply is out' });
  const rack = maintain({ selector: 'rack=r1', reason: 'new switch' });

  it("stays when the rack's own ends, and the reply says so", () => {
    const world = given(racked, psu, rack, claim('c', { hostNames: ['n1'] }));
    expect(world.run('hosts.maintain', { selector: 'rack=r1', maintenance: false })).toMatchObject({
      count: 2,
      stayingCount: 1,
      staying: [{ name: 'n1', block: { cause: 'Maintenance', reason: 'power supply is out' } }],
    });
    expect(world.host('n1').maintenance.reason).toBe('power supply is out');
    expect(world.claim('c').phase).toBe('Pending');
    world.when(maintain({ name: 'n1', maintenance: false })).thenEvents('HostMaintenanceEnded', 'ClaimBound');
  });

  it("of the rack stays when the host's own ends, unless all are ended", () => {
    const world = given(racked, psu, rack, maintain({ name: 'n1', maintenance: false }));
    expect(blocksOf(world)).toEqual(['Maintenance: new switch']);
    expect(blocksOf(world.and(psu, maintain({ name: 'n1', all: true })))).toEqual([]);
    expect(blocksOf(world, 'n2')).toEqual(['Maintenance: new switch']);
  });

  it('ends by its selector however that is spelt, also on a host that no longer matches', () => {
    const world = given(racked, rack, run('hosts.update', { name: 'n1', labels: { rack: 'r9' } }));
    world.and(maintain({ selector: { matchLabels: { rack: 'r1' } }, maintenance: false }));
    expect([...blocksOf(world), ...blocksOf(world, 'n2')]).toEqual([]);
  });

  it('shows a holder no actor or selector on the host', () => {
    const world = given(racked, claim('c'), rack, principal('p', 'tenant', { tenant: 'a' }));
    expect(Object.keys(world.ask('hosts.get', { name: 'n1', by: 'p' }).blocks[0])).toEqual([
      'id',
      'cause',
      'reason',
      'since',
    ]);
  });
});

it("keeps a tenant's reason for a replacement from the tenant that adopts the host", () => {
  const world = given(hosts(2), claim('c', { hostNames: ['n1'] }), principal('pa', 'tenant', { tenant: 'a' })).and(
    principal('pb', 'tenant', { tenant: 'b' }),
    run('claims.replace', { by: 'pa', name: 'c', host: 'n1', reason: 'project zebra crashes here' }),
    run('claims.adopt', { tenant: 'b', name: 'd', hostNames: ['n1'], reason }),
  );
  const shown = world.ask('hosts.get', { by: 'pb', name: 'n1' });
  expect(shown.blocks).toMatchObject([{ cause: 'Quarantine' }]);
  expect(JSON.stringify(shown)).not.toContain('zebra');
  expect(world.host('n1').quarantine.reason).toContain('zebra');
});

describe("an operator's quarantine", () => {
  it('of a bound host outlasts a recovery, a vouch and the release', () => {
    const world = given(pool({ cleaning: 'required' }), host('n1'), claim('c'), quarantine('a fan'), ...recover);
    world.and(run('hosts.vouch', { name: 'n1', reason }), release('c'));
    expect(world.host('n1')).toMatchObject({ state: 'Quarantined', quarantine: { reason: 'a fan' } });
    world.when(run('hosts.cleaned', { name: 'n1', releaseId: world.newId() })).thenRefused('FailedPrecondition');
  });

  it('outlasts a recovery and an adoption', () => {
    const adopt = run('claims.adopt', { tenant: 'a', name: 'd', hostNames: ['n1'], reason });
    const world = given(host('n1'), claim('c'), quarantine('a fan'), ...recover, release('c'), adopt);
    expect(blocksOf(world)).toEqual(['Quarantine: a fan']);
    expect(world.and(release('d')).host('n1').state).toBe('Quarantined');
  });

  it('of a held host is cancelled by a restore, and the holder keeps the host', () => {
    const world = given(host('n1'), claim('c'), quarantine('a slip'))
      .when(restore)
      .thenEvents('HostQuarantineCancelled');
    expect(world.host('n1')).toMatchObject({ state: 'Bound', quarantine: undefined });
    expect(world.and(release('c')).host('n1').state).toBe('Available');
  });

  it('keeps each reason, up to a limit', () => {
    const world = given(host('n1'), quarantine('a fan'), quarantine('a disk'), quarantine('a fan'));
    expect(world.host('n1').quarantine.reason).toBe('a disk; a fan');
    for (let n = 2; n < limits.blocks; n++) world.and(quarantine(`fault ${n}`));
    world.when(quarantine('one more')).thenRefused('FailedPrecondition', `${limits.blocks} blocks`);
  });
});
