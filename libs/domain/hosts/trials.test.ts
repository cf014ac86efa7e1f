import { describe, expect, it } from 'vitest';
import { HostledgerError, limits } from '#contracts';
import { claim, given, givenMirrored, hosts, pool, run, tenant, update } from '../testing/steps.js';

const worker = '00000000-0000-4000-9000-000000000001';
const provisioned = pool({ cleaning: 'required', provisioning: true });
const offered = (world) => world.ask('tasks.list', { action: 'bind' }).items.map(({ host }) => host);
const take = (host) => run('tasks.take', { hostId: host.id, worker, timeout: '1h' });
const report = ({ id, bindingId }, failure?) => run('hosts.provisioned', { id, bindingId, worker, failure });
const quarantined = (world) => [...world.state.hosts.live()].filter(({ blocks }) => blocks.length > 0);
const reasonOf = (world, name) => world.claim(name).conditions.find(({ type }) => type === 'Ready').reason;

/** A provisioner with no limit of its own: it takes all that it can get, and only then reports that each has failed. */
function failAll(world) {
  const isTaken = (host) => {
    try {
      return world.and(take(host));
    } catch (error) {
      if (!(error instanceof HostledgerError)) throw error;
      return false;
    }
  };
  for (let taken; (taken = offered(world).filter(isTaken)).length > 0;)
    world.and(...taken.map((host) => report(host, 'no such image')));
}

describe('a large claim in a provisioned pool', () => {
  const large = () => given(provisioned, hosts(220), claim('c', { count: 200, parameters: { imgae: 'x' } }));

  it('is set up on a few hosts first, and on the rest once one has worked', () => {
    const world = large();
    const first = offered(world);
    expect(first).toHaveLength(limits.trialHosts);
    world
      .when(take(world.host(world.claim('c').hosts[100].name)))
      .thenRefused('FailedPrecondition', 'first tried on 3');
    expect(offered(world.and(take(first[0]), report(first[0])))).toHaveLength(199);
  });

  it('loses few hosts to a typo, and is tried again once that is corrected', () => {
    const world = large().and(failAll);
    expect(quarantined(world)).toHaveLength(6);
    expect(reasonOf(world, 'c')).toBe('SetUpKeepsFailing');
    world.and(update('c', { parameters: { image: 'x' } }));
    expect([world.hostsOf('c').length, offered(world).length]).toEqual([200, limits.trialHosts]);
  });

  it.each([
    ['new parameters', () => update('c', { parameters: { image: 'y' } }), limits.trialHosts],
    ['a failure', (world) => report(offered(world)[0], 'no disk'), limits.trialHosts],
    ['a new count', () => update('c', { count: 210 }), 209],
  ])('after a set-up that worked, and then %s', (_, change, expected) => {
    const world = large();
    world.and(report(offered(world)[0]));
    expect(offered(world.and(change(world)))).toHaveLength(expected);
  });

  it('gets another trial host for one that is replaced', () => {
    const world = large();
    const [first] = offered(world);
    world.and(run('claims.replace', { tenant: 'a', name: 'c', host: first.name, reason: 'dead' }));
    expect(offered(world)).toHaveLength(limits.trialHosts);
  });
});

describe.each([
  ['no cap', given, []],
  ['a cap', given, [tenant('a', { pools: [{ name: 'default', max: 70 }] })]],
  ['a cluster that never lets go', givenMirrored, []],
])('a tenant with %s and ever new bad claims', (_, start, steps) => {
  const failed = () =>
    start(provisioned, ...steps, hosts(100), ...Array.from({ length: 60 }, (_, n) => claim(`c${n}`)), failAll);

  it('stops at its allowance of quarantines, and others go on', () => {
    const world = failed();
    expect(quarantined(world)).toHaveLength(limits.replacements);
    world.when(claim('last')).thenEvents('ClaimRequested');
    expect([reasonOf(world, 'last'), reasonOf(world, 'c59')]).toEqual(['TooManyQuarantined', 'TooManyQuarantined']);
    expect(world.ask('fleet.status').attention).toContainEqual(expect.objectContaining({ name: 'last' }));
    world.when(claim('other', { tenant: 'b' })).thenEvents('ClaimRequested', 'ClaimBound');
    expect(offered(world).map(({ name }) => name)).toEqual(world.hostsOf('other', 'b'));
  });

  it('goes on when an operator restores a host', () => {
    const world = failed().and(claim('last'));
    world.and(run('hosts.restore', { name: quarantined(world)[0].name }));
    expect(world.hostsOf('last')).toHaveLength(1);
    expect(quarantined(world.and(failAll))).toHaveLength(limits.replacements);
  });
});
