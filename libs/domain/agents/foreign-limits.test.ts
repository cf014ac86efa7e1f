import { expect, it, onTestFinished } from 'vitest';
import { limits } from '#contracts';
import { givenMirrored, host } from '../testing/steps.js';

const mac = (n: number) => `52:54:00:00:00:${String(n).padStart(2, '0')}`;
const objectIn = (namespace: string, n: number) => ({
  namespace,
  name: 'o',
  bootMACAddress: mac(n),
  control: 'active',
  inUse: false,
});

it.each(['clusterForeignHosts', 'foreignNamespaces'])(
  "stops an agent that names ever new namespaces at %s, and still blocks a host and hears a tenant's namespace",
  (limit) => {
    const usual = limits[limit];
    onTestFinished(() => void (limits[limit] = usual));
    limits[limit] = 5;
    const world = givenMirrored(host('n1', { bootMACAddress: mac(99) }));
    const refused = (seen) => world.run('agents.reportHosts', { cluster: 'east', epoch: 1, seen }).full;
    expect(refused(Array.from({ length: 20 }, (_, n) => objectIn(`x${n}`, n)))).toHaveLength(15);
    expect(refused(Array.from({ length: 20 }, (_, n) => objectIn(`y${n}`, 99)))).toHaveLength(19);
    expect(world.host('n1').blocks).toMatchObject([{ cause: 'ForeignHost' }]);
    expect(refused([objectIn('a', 50)])).toEqual([]);
    expect([...world.state.foreignHosts.all()]).toHaveLength(7);
  },
);
