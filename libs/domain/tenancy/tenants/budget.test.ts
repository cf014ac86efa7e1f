import { describe, expect, it } from 'vitest';
import { bytesStoredBy } from '../../index.js';
import { agent, at, claim, cluster, given, givenMirrored, host, hosts, principal } from '../../testing/steps.js';
import { release, run, tenant, update } from '../../testing/steps.js';

const text = (bytes: number) => ({ parameters: { text: 'x'.repeat(bytes) } });
const budget = (maxStoredBytes: number, name = 'a') => tenant(name, { maxStoredBytes });
const hostClass = (name, fields = {}) => run('classes.apply', { tenant: 'a', name, ...fields });
const stored = (world, name = 'a') => bytesStoredBy(world.state, world.state.tenants.withKey(name).id);
const FULL = ['FailedPrecondition', /^tenant a may store \d+ bytes .* raise maxStoredBytes$/] as const;

describe("a tenant's budget", () => {
  it.each([
    ['a claim', claim('more', text(9000))],
    ['a class', hostClass('more', text(9000))],
    ['a change to a claim', update('c', text(9000))],
    ['a change to a class, with its copy in each claim', hostClass('k', text(4000))],
    ['a claim object', agent('east', 'applyClaim', { namespace: 'a', name: 'o', objectUid: 'u', request: text(9000) })],
    ['a class object', agent('east', 'applyClass', { namespace: 'a', name: 'o', template: text(9000) })],
    ['many values with little text', claim('more', { parameters: { list: Array(300).fill({}) } })],
  ])('refuses %s that would pass it, and takes it once there is room', (_, step) => {
    const world = givenMirrored(budget(10_000), hostClass('k'), claim('c', { class: { name: 'k' } }));
    world.when(step).thenRefused(...FULL);
    expect(stored(world.and(budget(100_000), step))).toBeGreaterThan(10_000);
  });

  it('gives back the room of what has ended, and is no concern of another tenant', () => {
    const world = given(budget(20_000), claim('c', text(8000)), hostClass('k', text(7000)));
    world.when(claim('d')).thenRefused(...FULL);
    world.and(claim('d', { tenant: 'b', ...text(16_000) }), release('c'));
    expect(stored(world.and(run('classes.delete', { tenant: 'a', name: 'k' })))).toBe(0);
  });

  it('lets a tenant that is past it renew, scale, shrink and release, and be recorded as holding a host', () => {
    given(hosts(4), claim('c', { lease: '1h', ...text(9000) }), budget(0))
      .and(update('c', { lease: '1000h' }), update('c', { count: 3 }), update('c', text(8000)))
      .and(run('claims.adopt', { tenant: 'a', name: 'd', hostNames: ['n4'], reason: 'it runs' }), release('c'))
      .when(claim('e'))
      .thenRefused(...FULL);
  });

  it('is 64 MiB by default, and grows with maxOpenClaims', () => {
    const world = given();
    const fill = () => Array.from({ length: 400 }, (_, n) => world.and(hostClass(`k${n}`, heavy)));
    const heavy = { parameters: { list: Array(5000).fill({}) } };
    expect(fill).toThrow(`may store ${2 ** 26} bytes`);
    world.and(tenant('a', { maxOpenClaims: 100_000 }));
    expect(stored(world.and(hostClass('more', heavy)))).toBeGreaterThan(2 ** 26);
  });

  it("does not name the tenant whose claims keep another's shared class from growing", () => {
    given(principal('owner', 'tenant', { tenant: 'a' }), hostClass('k', { shared: true }), budget(3000, 'b'))
      .and(claim('c', { tenant: 'b', class: { tenant: 'a', name: 'k' } }))
      .when(hostClass('k', { by: 'owner', shared: true, ...text(2000) }))
      .thenRefused('FailedPrecondition', /^class k cannot grow: another tenant's/);
  });

  it("refuses an agent's long conditions by themselves, and still takes short ones", () => {
    const world = givenMirrored(host('n1'), claim('c'), budget(0));
    const saying = (message) => ({
      kind: 'conditions',
      claimId: world.claim('c').id,
      namespace: 'a',
      conditions: [{ type: 'HandedOff', status: 'False', reason: 'Why', message }],
    });
    const reports = [saying('x'.repeat(2000)), saying('short')];
    const { refused } = world.run('agents.report', { cluster: 'east', epoch: 1, reports });
    expect(refused).toMatchObject([{ index: 0, error: { details: { limit: 'maxStoredBytes' } } }]);
    expect(world.claim('c').conditions.at(-1).message).toBe('short');
  });

  it('counts the namespaces that aborted moves leave a claim in', () => {
    given(cluster('east'), tenant('a', { namespaces: [at('east'), at('east', 'z')], maxStoredBytes: 2400 }))
      .and(claim('c', { target: at('east') }))
      .when(run('moves.start', { from: at('east'), to: at('east', 'z') }))
      .thenRefused(...FULL);
  });
});
