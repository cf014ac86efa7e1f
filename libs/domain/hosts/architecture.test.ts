import { describe, expect, it } from 'vitest';
import { agent, claim, given, givenMirrored, host, run, update } from '../testing/steps.js';
import type { World } from '../testing/world.js';

const SPELLINGS = [
  ['x86_64', 'amd64', 'AMD64', 'x64', 'x86-64'],
  ['aarch64', 'arm64', 'ARM64'],
  ['ppc64le', 'ppc64el', 'PPC64LE'],
];
const pairs = SPELLINGS.flatMap((all) => all.flatMap((one) => all.map((other) => [one, other, all[0]])));

/** As 0.1.0 stored it: in the spelling that it was given. */
const storedAs = (arch: string) => (world: World) => {
  const record = world.state.hosts.withKey('n1')!;
  world.state.put({ ...record, spec: { ...record.spec, hardware: { arch } } });
  world.pass();
};

describe.each(pairs)('a host that is %s, and a request for %s', (has, wants, usual) => {
  const [hardware, minimum] = [{ arch: has }, { arch: wants }];
  const other = host('other', { hardware: { arch: 'riscv64' } });

  it('match, however the host came in, and it is stored in one spelling', () => {
    const entries = () => [{ host: { name: 'n1', hardware } }];
    for (const steps of [
      [host('n1', { hardware })],
      [host('n1'), run('hosts.update', { name: 'n1', hardware })],
      [(world) => world.run('imports.commit', { importId: world.newId(), chunks: 1, entries })],
    ]) {
      const world = given(other, claim('c', { minimum }), ...steps);
      expect([world.hostsOf('c'), world.host('n1').hardware]).toEqual([['n1'], { arch: usual }]);
    }
  });

  it('match through a class and a BareMetalClaim', () => {
    const classed = [run('classes.apply', { tenant: 'a', name: 'k', minimum }), claim('c', { class: { name: 'k' } })];
    expect(given(other, host('n1', { hardware }), ...classed).hostsOf('c')).toEqual(['n1']);
    const object = agent('east', 'applyClaim', { namespace: 'a', name: 'c', objectUid: 'u', request: { minimum } });
    expect(givenMirrored(other, host('n1', { hardware }), object).hostsOf('c')).toEqual(['n1']);
  });

  it('match if the host was stored as it was spelt, and it can be registered again', () => {
    const world = given(other, host('n1'), claim('c', { minimum }), storedAs(has));
    expect(world.hostsOf('c')).toEqual(['n1']);
    world.when(host('n1', { hardware: minimum })).thenEvents();
  });

  it('are the same requirement of a claim that has hosts', () => {
    const world = given(host('n1', { hardware }), claim('c', { minimum: hardware }));
    expect(world.and(update('c', { minimum })).hostsOf('c')).toEqual(['n1']);
    world.when(update('c', { minimum: { arch: 'riscv64' } })).thenRefused('FailedPrecondition', 'cannot change');
  });
});
