import { afterEach, expect, it } from 'vitest';
import { limits } from '#contracts';
import { agent, givenMirrored, host, pass } from '../testing/steps.js';

const usual = { ...limits };
afterEach(() => void Object.assign(limits, usual));

const object = (namespace, name, fields = {}) => ({ namespace, name, control: 'active', inUse: false, ...fields });
const fullAfter = (world, ...seen) => agent('east', 'reportHosts', { seen })(world).full;

it.each([
  ['foreignHosts', ['x', 'x', 'x']],
  ['foreignChanges', ['x', 'x', 'x']],
  ['clusterForeignHosts', ['x', 'y', 'z']],
  ['foreignNamespaces', ['x', 'y', 'z']],
])("takes no more than %s, but still a tenant's namespace and an object that guards a host", (name, namespaces) => {
  Object.assign(limits, { [name]: 2 });
  const world = givenMirrored(host('n1', { bmc: { address: '192.0.2.1' } }));
  expect(namespaces.map((namespace, n) => fullAfter(world, object(namespace, `b${n}`)))).toEqual([
    [],
    [],
    [namespaces[2]],
  ]);
  expect(fullAfter(world, object('a', 'own'), object(namespaces[2], 'guard', { bmcAddress: '192.0.2.1' }))).toEqual([]);
  expect(world.host('n1').blocks).toMatchObject([{ cause: 'ForeignHost' }]);
});

it('takes changes again on the next day', () => {
  Object.assign(limits, { foreignChanges: 1 });
  const world = givenMirrored();
  expect(fullAfter(world, object('x', 'b1'), object('x', 'b2'))).toEqual(['x']);
  expect(fullAfter(world.and(pass('1d')), object('x', 'b2'))).toEqual([]);
});
