import { describe, expect, it } from 'vitest';
import { claim, cleaned, given, host, pool, release, run } from '../testing/steps.js';

const [A, B] = ['52:54:00:00:00:0a', '52:54:00:00:00:0b'];
const machine = (network: string, bootMACAddress?: string, address = 'ipmi://192.0.2.1') => ({
  bmc: { address, network },
  bootMACAddress,
});
const dirty = (fields) => given(pool({ cleaning: 'required' }), host('old', fields), claim('c'), release('c'));
const retire = (name) => run('hosts.retire', { name, reason: 'moved' });
const imported =
  (...hosts) =>
  (world) =>
    world.run('imports.commit', { importId: world.newId(), chunks: 1, entries: () => hosts.map((host) => ({ host })) });

describe.each([
  ['no MAC on either', machine('north'), machine('south'), 'Quarantined'],
  ['no MAC on the new one', machine('north', A), machine('south'), 'Quarantined'],
  ['no MAC on the old one', machine('north'), machine('south', B), 'Quarantined'],
  ['another protocol', machine('north'), machine('south', undefined, 'redfish://192.0.2.1'), 'Quarantined'],
  ['another MAC', machine('north', A), machine('south', B), 'Available'],
  ['another address', machine('north'), machine('south', undefined, 'ipmi://192.0.2.2'), 'Available'],
  [
    'another blade',
    machine('north', undefined, 'redfish://192.0.2.1/redfish/v1/Systems/1'),
    machine('south', undefined, 'redfish://192.0.2.1/redfish/v1/Systems/2'),
    'Available',
  ],
])("a Dirty host's address in another network, with %s", (_, old, next, state) => {
  const moved = { name: 'old', bmc: { address: 'ipmi://192.0.2.99' } };

  it.each([
    ['registered', [retire('old'), host('new', next)]],
    ['set by an update', [host('new'), retire('old'), run('hosts.update', { name: 'new', ...next })]],
    ['imported', [retire('old'), imported({ name: 'new', ...next })]],
    ['registered after the host gave it up', [run('hosts.update', moved), host('new', next)]],
    ['imported by the file that takes it from the host', [imported({ name: 'new', ...next }, moved)]],
  ])(`is ${state} when %s`, (_how, steps) => {
    expect(
      dirty(old)
        .and(...steps)
        .host('new').state,
    ).toBe(state);
  });
});

it('quarantines a host once the MAC that showed it to be another machine is taken away', () => {
  const world = dirty(machine('north', A)).and(retire('old'), host('new', machine('south', B)));
  expect(world.run('hosts.update', { name: 'new', bootMACAddress: null }).state).toBe('Quarantined');
});

it('leaves a host alone that had the address in its own network all along', () => {
  const world = dirty(machine('north')).and(host('twin', machine('south')), retire('old'));
  expect(world.run('hosts.update', { name: 'twin', labels: { a: 'b' } }).state).toBe('Available');
});

it('does not take the wipe of a possible twin for that of the machine itself', () => {
  const world = dirty(machine('north')).and(retire('old'), host('twin', machine('south')));
  world.and(run('hosts.restore', { name: 'twin' }), cleaned('twin'), host('back', machine('north')));
  expect([world.host('twin').state, world.host('back').state]).toEqual(['Available', 'Quarantined']);
});
