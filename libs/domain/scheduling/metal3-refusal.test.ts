import { expect, it } from 'vitest';
import { at, claim, cluster, given, host, tenant } from '../testing/steps.js';

const bootMACAddress = '52:54:00:00:00:01';
const bmc = (address, more = {}) => ({ bmc: { address, credentialsName: 'login', allowUnresolved: true, ...more } });
const ipmi = (metal3) => ({ ...bmc('ipmi://192.0.2.1'), bootMACAddress, metal3 });
const redfish = (metal3) => ({ ...bmc('redfish://192.0.2.1'), bootMACAddress, metal3 });
const hardware = (volume) => redfish({ raid: { hardwareRAIDVolumes: [{ level: '1', ...volume }] } });
const software = (...softwareRAIDVolumes) => ({ raid: { softwareRAIDVolumes } });
const root = { level: '1', rootVolume: true };

function explain(fields) {
  const world = given(cluster('east'), tenant('a', { namespaces: [{ ...at('east'), handOff: true }] }));
  world.and(host('n1', fields), claim('c', { target: at('east') }));
  return world.ask('claims.explain', { tenant: 'a', name: 'c' });
}

it.for<[string, object]>([
  ['no BMC address', {}],
  ['IPMI bridging', bmc('192.0.2.1', { bridge: { channel: 0, address: 1 } })],
  ['a UUID', { ...bmc('192.0.2.1'), name: '0123456789abcdef0123456789abcdef' }],
  ['a UUID', { ...bmc('192.0.2.1'), name: '01234567-89ab-cdef-0123-456789abcdef' }],
  ['a BMC driver that Metal3 has dropped', bmc('ilo4://192.0.2.1')],
  ...['libvirt', 'redfish+http', 'idrac-redfish', 'ilo5-redfish', 'redfish-uefihttp'].map(
    (scheme): [string, object] => ['no boot MAC for a driver', bmc(`${scheme}://192.0.2.1`)],
  ),
  ['no boot MAC and no inspection', { ...bmc('192.0.2.1'), metal3: { inspectionMode: 'disabled' } }],
  ['an IPv6 address without brackets', bmc('2001:db8::1')],
  ...['bmc_1.test', 'bmc.test.', 'ipmi://bmc.test.:623', 'bmc-.test'].map((name): [string, object] => [
    'a BMC name',
    bmc(name),
  ]),
  ['secure boot over IPMI', ipmi({ bootMode: 'UEFISecureBoot' })],
  ['hardware RAID over IPMI', ipmi({ raid: { hardwareRAIDVolumes: [{ level: '1' }] } })],
  ['fast inspection over IPMI', ipmi({ inspectionMode: 'fast' })],
  ['an unknown inspectionMode', ipmi({ inspectionMode: 'quick' })],
  ['a root device that is not', ipmi({ rootDeviceHints: { deviceName: '/dev/disk/by-id/x' } })],
  ['a root device that is not', ipmi({ rootDeviceHints: { deviceName: 'sda' } })],
  ['a value of the wrong type', ipmi({ rootDeviceHints: { minSizeGigabytes: '100' } })],
  ['a value of the wrong type', ipmi({ rootDeviceHints: { serialNumber: 12345 } })],
  ['a missing or wrong value in raid', hardware({ level: 1 })],
  ['a missing or wrong value in raid', hardware({ sizeGibibytes: '100' })],
  ['RAID disks', hardware({ physicalDisks: ['a'] })],
  ['RAID disks', hardware({ physicalDisks: ['a'], controller: 'c', numberOfPhysicalDisks: 2 })],
  ['both hardware and software', redfish({ raid: { hardwareRAIDVolumes: [root], softwareRAIDVolumes: [root] } })],
  ['more than one root device', ipmi(software(root, root))],
  ['more than one root device', ipmi({ ...software(root), rootDeviceHints: { hctl: '0:0:0:0' } })],
  ['a root volume that is not RAID 1', ipmi(software({ ...root, level: '0' }))],
])('passes over a host with %s', ([reason, fields]) => {
  expect(explain(fields)).toMatchObject({
    matching: 0,
    notForHandOff: 1,
    message: expect.stringContaining(`Metal3 cannot drive them (1 with ${reason}`),
  });
});

it.for([
  bmc('192.0.2.1'),
  bmc('[2001:db8::1]:623'),
  bmc('BMC-1.test:623'),
  bmc('redfish-virtualmedia+https://bmc.test/redfish/v1/Systems/System_1.'),
  bmc('idrac-virtualmedia://192.0.2.1'),
  redfish({ bootMode: 'UEFISecureBoot', inspectionMode: 'fast' }),
  ipmi({ inspectionMode: 'disabled', rootDeviceHints: { deviceName: '/dev/disk/by-path/pci-1', wwn: null } }),
  ipmi({ raid: { hardwareRAIDVolumes: [], softwareRAIDVolumes: [root, { level: '0' }] } }),
  hardware({ physicalDisks: ['a', 'b'], controller: 'c', numberOfPhysicalDisks: 2 }),
])('binds a host that Metal3 takes: %j', (fields) => {
  expect(explain(fields)).toMatchObject({ held: 1, notForHandOff: 0 });
});
