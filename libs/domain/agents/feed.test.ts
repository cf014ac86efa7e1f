import { describe, expect, it } from 'vitest';
import { at, claim, cluster, given, host, release, run, tenant } from '../testing/steps.js';

const CLUSTERS = ['east', 'west', 'north'];
const twoSites = () =>
  given(
    ...CLUSTERS.map((name) => cluster(name)),
    tenant('a', { namespaces: [at('east'), at('west')] }),
    tenant('b', { namespaces: [at('north', 'b')] }),
    host('n1'),
    run('classes.apply', { tenant: 'a', name: 'k', home: at('east') }),
    claim('c', { target: at('east') }),
  );
const hostClass = (fields) => run('classes.apply', { tenant: 'a', name: 'k', ...fields });
const move = run('moves.start', { from: at('east'), to: at('west') });

describe('a change tells these clusters to read their setup again, and all whose setup differs are among them', () => {
  it.each([
    ['an edit of a class', [], hostClass({ lease: '1h' }), ['east']],
    ['a class with no home', [], hostClass({ name: 'j' }), []],
    ['a new home', [], hostClass({ home: at('west') }), ['east', 'west']],
    ['a deleted class', [], run('classes.delete', { tenant: 'a', name: 'k' }), ['east']],
    ['a move', [], move, ['east', 'west']],
    ['an edit of a class that moves', [move], hostClass({ lease: '1h' }), ['east', 'west']],
    ['a namespace that is taken away', [], tenant('b', { namespaces: [] }), ['north']],
    ['a forced release', [], release('c', { force: true, reason: 'lost' }), ['east']],
    ['a hold', [], run('ledger.hold', { reason: 'restored' }), CLUSTERS],
  ])('%s', (_, first, step, told) => {
    const world = twoSites().and(...first);
    const setups = () => CLUSTERS.map((name) => world.ask('agents.setup', { cluster: name, epoch: 1 }));
    const [before, after] = [setups(), (world.and(step), setups())];
    expect(CLUSTERS.filter((_name, n) => after[n].setupPosition > before[n].setupPosition)).toEqual(told);
    for (const [n, name] of CLUSTERS.entries()) if (!told.includes(name)) expect(after[n]).toEqual(before[n]);
  });
});

it('skips a claim that cannot be shown, names it, and goes on with the others', () => {
  const world = twoSites().and(claim('d', { target: at('east') }), claim('e', { target: at('east') }));
  const broken = world.state.claims.of(world.claim('e').id);
  world.state.put({ ...broken, request: { ...broken.request, hostIds: ['missing'] } });
  const session = { cluster: 'east', epoch: 1 };
  const { claims, skipped, cursor } = world.ask('agents.desired', session);
  expect(claims.map((one) => one.claim.name)).toEqual(['c', 'd']);
  expect(skipped).toEqual([{ id: broken.id, message: expect.stringContaining('missing') }]);
  expect(world.ask('agents.desired', { ...session, cursor })).toMatchObject({ claims: [], skipped: undefined });
});
