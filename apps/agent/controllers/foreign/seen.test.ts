import { expect, it } from 'vitest';
import { BINDING_ID } from '../../kube/names.js';
import { BMC, binding, host, ids, MAC, NAMESPACE, placed } from '../../testing/desired.js';
import { boundLabels, cluster, hostObject } from '../../testing/objects.js';
import { DETACHED, PAUSED } from '../metal3/host-object.js';
import { isObjectOf, labelledBinding, seenHostOf } from './seen.js';

const detached = { annotations: { [DETACHED]: '' }, status: { operationalStatus: 'detached' } };

it.each([
  ['active', 'nothing stops it', {}, []],
  ['paused', 'it is annotated so', { annotations: { [PAUSED]: '' } }, []],
  ['paused', 'all Clusters are', {}, [cluster(true), cluster(true, 'other')]],
  ['active', 'one Cluster runs', {}, [cluster(true), cluster(false, 'other')]],
  ['detached', 'Metal3 has let go', detached, [cluster(true)]],
  ['active', 'Metal3 has only been asked to let go', { ...detached, status: undefined }, []],
  ['active', 'it is being reattached', { ...detached, annotations: {} }, []],
])('calls an object %s if %s', (control, _, changes, clusters) => {
  expect(seenHostOf(hostObject(changes), clusters)?.control).toBe(control);
});

it('tells of use, and of no password', () => {
  const spec = { bmc: { address: 'redfish://root:hush@192.0.2.1/a?token=hush' }, externallyProvisioned: true };
  expect(seenHostOf(hostObject({ spec }), [])).toEqual({
    ...{ namespace: NAMESPACE, name: 'n1', control: 'active', inUse: true },
    ...{ bmcAddress: 'redfish://192.0.2.1/a', bootMACAddress: MAC },
  });
});

it.each([
  ['provisioned', true],
  ['externally provisioned', true],
  ['deprovisioning', true],
  ['available', false],
  ['inspecting', false],
])('tells of an object that asks for no image, and is %s, that use is %s', (state, inUse) => {
  expect(seenHostOf(hostObject({ status: { provisioning: { state } } }), [])?.inUse).toBe(inUse);
});

it('leaves out an object that names no machine', () => {
  expect(seenHostOf(hostObject({ spec: { bmc: { address: ' ' }, bootMACAddress: undefined } }), [])).toBeUndefined();
});

it('finds the binding of a label only in a claim that is handed off here', () => {
  const earlier = hostObject({ labels: { ...boundLabels, [BINDING_ID]: ids.other } });
  expect(labelledBinding(hostObject(), placed())).toEqual(binding());
  expect(labelledBinding(hostObject(), placed({ handOff: false }))).toBeUndefined();
  expect(labelledBinding(hostObject(), undefined)).toBeUndefined();
  expect(labelledBinding(earlier, placed())).toBeUndefined();
});

it.each([
  [true, 'all agrees', {}, {}],
  [
    true,
    'its MAC is in capitals',
    { spec: { bootMACAddress: '02:00:00:00:00:0A' } },
    { bootMACAddress: '02:00:00:00:00:0a' },
  ],
  [true, 'it has the name that the host was imported from', { name: 'old' }, { origin: { name: 'old' } }],
  [false, 'it is a copy', { name: 'copy' }, {}],
  [false, 'it has another address', { spec: { bmc: { address: `${BMC.address}0` } } }, {}],
  [false, 'it has another MAC', { spec: { bootMACAddress: '02:00:00:00:00:02' } }, {}],
])("says %s of an object being the host's if %s", (expected, _, object, record) => {
  expect(isObjectOf(hostObject(object), host(record), { adopted: false })).toBe(expected);
});

it('knows the object of an adopted host only by its import', () => {
  expect(isObjectOf(hostObject(), host(), { adopted: true })).toBe(false);
  expect(isObjectOf(hostObject(), host({ origin: { name: 'n1' } }), { adopted: true })).toBe(true);
});
