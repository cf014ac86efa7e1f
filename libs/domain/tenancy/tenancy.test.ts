import { describe, expect, it } from 'vitest';
import {
  at,
  claim,
  cluster,
  given,
  givenMirrored,
  host,
  hosts,
  pass,
  pool,
  principal,
  release,
  run,
  tenant,
} from '../testing/steps.js';

const remove = (resource, name) => run(`${resource}.delete`, { name });

describe('namespaces', () => {
  it('have one tenant', () => {
    givenMirrored()
      .when(tenant('b', { namespaces: [at('east')] }))
      .thenRefused('Conflict', 'belongs to tenant a');
  });

  it('are targets for their own tenant only', () => {
    givenMirrored()
      .when(claim('c', { tenant: 'b', target: at('east') }))
      .thenRefused('NotFound', 'no namespace east/a');
  });

  it('must be named when there are several', () => {
    givenMirrored(tenant('a', { namespaces: [at('east'), at('east', 'a2')] }))
      .when(claim('c'))
      .thenRefused('Invalid', 'several namespaces');
  });

  it('stay as they are until they have let go of their claims', () => {
    const world = givenMirrored(claim('c'), release('c'));
    world.when(tenant('a', { namespaces: [] })).thenRefused('FailedPrecondition', 'claim c is there');
    world
      .when(tenant('a', { namespaces: [{ ...at('east'), handOff: true }] }))
      .thenRefused('FailedPrecondition', 'hand-off');
  });
});

describe('deleting', () => {
  it.each([
    ['pools', 'default', [], 'always exists'],
    ['pools', 'p', [pool({ name: 'p' }), host('n1', { pool: 'p' })], 'has hosts'],
    ['pools', 'p', [pool({ name: 'p' }), tenant('b', { pools: [{ name: 'p' }] })], 'tenant b'],
    ['clusters', 'east', [], 'tenant a'],
    ['tenants', 'b', [claim('c', { tenant: 'b' })], 'claim c'],
    ['tenants', 'b', [principal('tb', 'tenant', { tenant: 'b' })], 'revoke principal tb'],
  ])('%s %s is refused while in use', (resource, name, steps, why) => {
    givenMirrored(...steps)
      .when(remove(resource, name))
      .thenRefused('FailedPrecondition', why);
  });

  it('frees the name for a thing with another id', () => {
    const world = given();
    const { id } = world.ask('tenants.get', { name: 'b' });
    world.and(remove('tenants', 'b'), tenant('b'));
    expect(world.ask('tenants.get', { name: 'b' }).id).not.toBe(id);
    expect(world.ask('tenants.get', { id }).deletedAt).toBeDefined();
  });
});

describe('principals', () => {
  const revoke = (name) => run('principals.revoke', { name });

  it('never reuse a name, and always leave an admin', () => {
    const world = given(principal('one', 'admin'), principal('two', 'admin'), revoke('one'));
    world.when(principal('one', 'auditor')).thenRefused('Conflict');
    world.when(revoke('two')).thenRefused('FailedPrecondition', 'last admin');
  });

  it('expire', () => {
    const world = given(
      principal('op', 'operator', { expiresAt: '2026-03-01T02:00:00+01:00' }),
      host('n1', { by: 'op' }),
      pass('1h'),
    );
    world.when(host('n2', { by: 'op' })).thenRefused('Unauthenticated', 'expired');
  });

  it('have the scope of their role, and no other', () => {
    given().when(principal('t', 'tenant')).thenRefused('Invalid', 'tenant: is required');
    given()
      .when(principal('t', 'operator', { tenant: 'a' }))
      .thenRefused('Invalid', 'only for the role tenant');
  });
});

it('shows what is stuck, with the command that frees it, and to a tenant only its own', () => {
  const world = givenMirrored(
    cluster('west'),
    hosts(3),
    principal('tb', 'tenant', { tenant: 'b' }),
    claim('c'),
    release('c'),
    pass('6m'),
  );
  world.and(run('hosts.quarantine', { name: 'n2', reason: 'smoke' }), claim('huge', { tenant: 'b', count: 9 }));
  expect(world.ask('fleet.status').attention.map(({ kind, command }) => [kind, command])).toEqual([
    ['StuckRelease', `hostledger claim release ${world.claim('c').id} --tenant a --force --reason REASON`],
    ['UnsatisfiableClaim', 'hostledger claim explain huge --tenant b'],
    ['QuarantinedHost', 'hostledger host restore n2'],
  ]);
  expect(world.ask('fleet.status', { by: 'tb' })).toMatchObject({
    attention: [{ name: 'huge' }],
    pools: [{ tenant: { held: 0, obtainable: 1 } }],
  });
});
