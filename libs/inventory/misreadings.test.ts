import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { parseLocated, parseValues, USE_UNKNOWN } from './index.js';
import { entriesOf, hostsOf, problemsOf, read } from './testing/read.js';

const documents = (...values) => values.map((value) => dump(value)).join('---\n');
const bmh = (name, fields = {}, metadata = {}) => ({
  kind: 'BareMetalHost',
  metadata: { name, ...metadata },
  ...fields,
});
const secret = (name, fields) => ({ kind: 'Secret', metadata: { name }, ...fields });
const withSecret = (name, credentialsName) => bmh(name, { spec: { bmc: { credentialsName } } });
const node = (fields) => dump({ nodes: [{ name: 'n1', driver: 'ipmi', ...fields }] });
const related = (display) => ({ id: 2, display });
const device = (custom_fields) =>
  dump({ id: 1, name: 'n1', device_type: {}, site: {}, status: { value: 'inventory' }, custom_fields });
const unusedIn = async (text) => (await read(text)).unused.flatMap(({ names }) => names);

describe('a host that is not known to be fit and idle', () => {
  it.each([
    [dump(bmh('n1', { status: { errorType: 'power management error' } })), 'the error "power management error"'],
    [dump(bmh('n1', { status: { operationalStatus: 'servicing' } })), 'operational status "servicing"'],
    [dump(bmh('n1', {}, { annotations: { 'baremetalhost.metal3.io/paused': '' } })), 'metal3.io/paused'],
    [dump(bmh('n1', {}, { deletionTimestamp: '2026-01-01T00:00:00Z' })), 'was being deleted'],
    [node({ provision_state: 'available', lessee: 'blue' }), 'its lessee is "blue"'],
    [node({ provision_state: 'available', owner: 'blue' }), 'its owner is "blue"'],
    [node({ fault: 'power failure' }), 'the fault "power failure"'],
    ...['manageable', 'enroll', 'inspecting'].map((state) => [
      node({ provision_state: state }),
      'not have been cleaned',
    ]),
    ['Name,Provisioning State,Owner\nn1,available,blue', 'its Owner is "blue"'],
    ['Name,Lessee\nn1,blue', 'its Lessee is "blue"'],
    ['Name,Status\nn1,manageable', 'not have been cleaned'],
    [node({ uuid: 'u1' }), USE_UNKNOWN],
    ['UUID,Name,Power State\nu1,n1,power on', USE_UNKNOWN],
    ['hostname,netmask,gateway,status\nn1,255.0.0.0,192.0.2.1,', USE_UNKNOWN],
    [JSON.stringify([{ UUID: 'u1', Name: 'n1', 'Power State': 'power on' }]), USE_UNKNOWN],
    [dump({ n1: { driver: 'ipmi', provision_state: 'None' } }), USE_UNKNOWN],
    [device({ assigned_to: related('blue') }), 'its assigned_to is "blue"'],
    [device({ used_by: [related('blue'), related('red')] }), 'its used_by is "blue, red"'],
    [device({ state: 'unknown' }), 'its state was "unknown"'],
  ])('is not free: %s', async (text, reason) => {
    const [{ inUse, quarantine }] = await entriesOf(text);
    expect(inUse ?? quarantine).toContain(reason);
  });

  it.each([
    'Name,Owner\nn1,ops',
    'hostname,netmask,gateway,status\nn1,255.0.0.0,192.0.2.1,spare',
    dump(bmh('n1', { status: { provisioning: { state: 'inspecting' } } })),
  ])('is not %s', async (text) => {
    const [{ inUse, quarantine }] = await entriesOf(text);
    expect(inUse ?? quarantine).toBeUndefined();
  });
});

it("reads a custom field of NetBox that refers to an object, by that object's name", async () => {
  const { entries, unused } = await read(device({ bmc_ip: related('192.0.2.1/24'), labels: { a: 'b' }, used_by: [] }));
  expect([entries[0].host.bmc, entries[0].inUse]).toEqual([{ address: '192.0.2.1' }, undefined]);
  expect(unused[0].names).toEqual(['custom_fields.labels.a']);
});

it.each(['no', '"false"'])('does not boot from a port with pxe_enabled: %s', async (flag) => {
  const ports = `[{address: "52:54:00:ab:00:01", pxe_enabled: ${flag}}, {address: "52:54:00:ab:00:02"}]`;
  const [host] = await hostsOf(`nodes:\n- name: n1\n  driver: ipmi\n  ports: ${ports}`);
  expect(host.bootMACAddress).toBe('52:54:00:ab:00:02');
});

it("keeps neither kapp's nor Fleet's marks, which hold a copy of the whole object", async () => {
  const labels = { 'kapp.k14s.io/app': '1', 'objectset.rio.cattle.io/hash': 'a' };
  const annotations = { 'kapp.k14s.io/original': '{"userData":"hunter2"}', 'objectset.rio.cattle.io/applied': 'H4sI' };
  expect(await hostsOf(dump(bmh('n1', {}, { labels, annotations })))).toEqual([{ name: 'n1' }]);
});

describe("Ironic's settings", () => {
  it.each([
    [{ properties: { capabilities: 'profile:a,boot_mode:bios' } }, { bootMode: 'legacy' }],
    [{ properties: { capabilities: { boot_mode: 'uefi', secure_boot: 'true' } } }, { bootMode: 'UEFISecureBoot' }],
    [
      { boot_mode: 'uefi', secure_boot: false, disable_power_off: true },
      { bootMode: 'UEFI', disablePowerOff: true },
    ],
    [
      { instance_info: { capabilities: '{"boot_mode": "uefi", "secure_boot": "true"}' } },
      { bootMode: 'UEFISecureBoot' },
    ],
    [{ properties: { root_device: { serial: 12345 } } }, { rootDeviceHints: { serialNumber: '12345' } }],
    [
      { properties: { root_device: { name: 's== /dev/sdb', size: '>= 400', model: '<in> SSD', rotational: 'no' } } },
      { rootDeviceHints: { deviceName: '/dev/sdb', minSizeGigabytes: 400, model: 'SSD', rotational: false } },
    ],
  ])('are kept: %j', async (fields, metal3) => {
    const [entry] = await entriesOf(node(fields));
    expect([entry.host.metal3, entry.maintenance]).toEqual([metal3, undefined]);
  });

  it.each([{ size: 447 }, { size: '<= 500' }, { serial: 's!= A' }, { wwn: '<or> 0x1 <or> 0x2' }, { serial: '<in> A' }])(
    'put a host into maintenance if Metal3 cannot say %j',
    async (hints) => {
      const { entries, unused } = await read(node({ properties: { root_device: hints } }));
      expect(entries[0].maintenance).toContain('Metal3 has no root device hint like');
      expect(unused[0].names).toContain(`properties.root_device.${Object.keys(hints)[0]}`);
    },
  );

  it.each([
    [
      { driver_info: { ipmi_address: '192.0.2.1', ipmi_priv_level: 'OPERATOR' } },
      'ipmi://192.0.2.1?privilegelevel=OPERATOR',
    ],
    [
      { driver_info: { redfish_address: '192.0.2.1' }, boot_interface: 'redfish-https' },
      'redfish-uefihttp://192.0.2.1',
    ],
  ])('give the address: %j', async (fields, address) => {
    expect(await hostsOf(node(fields))).toMatchObject([{ bmc: { address } }]);
  });
});

describe('what is not used', () => {
  it('is listed at any depth', async () => {
    const fields = {
      driver_info: { ipmi_address: '192.0.2.1', deploy_kernel: 'k' },
      properties: { capabilities: 'boot_mode:uefi,profile:a' },
      ports: [{ address: '52:54:00:ab:00:01', local_link_connection: { port_id: '7' } }],
      extra: { room: { door: 3 }, empty: null },
    };
    expect((await unusedIn(node(fields))).sort()).toEqual([
      'driver_info.deploy_kernel',
      'extra.room.door',
      'ports[].local_link_connection.port_id',
      'properties.capabilities.profile',
    ]);
  });

  it("includes controllers' annotations, which are left out", async () => {
    const annotations = { 'reboot.metal3.io': 'hard', 'inspect.metal3.io': '' };
    const text = dump(bmh('n1', { status: { hardware: { cpu: { count: 2, model: 'X' } } } }, { annotations }));
    expect(await hostsOf(text)).toEqual([{ name: 'n1', hardware: { cpus: 2 } }]);
    expect(await unusedIn(text)).toEqual([
      'metadata.annotations.reboot.metal3.io',
      'metadata.annotations.inspect.metal3.io',
      'status.hardware.cpu.model',
    ]);
  });

  it('says so when there is more than can be listed', async () => {
    const many = Object.fromEntries(Array.from({ length: 600 }, (_, n) => [`f${n}`, 1]));
    expect((await unusedIn(node(many))).at(-1)).toBe('and more');
  });

  it('includes a port beside a URL', async () => {
    expect(await unusedIn('name,bmc,bmc port\nn1,ipmi://192.0.2.1,6230')).toEqual([
      expect.stringContaining('bmc.port'),
    ]);
  });
});

describe('passwords', () => {
  it.each([
    documents(withSecret('n1', 's'), secret('s', { stringData: { password: 'ENC[AES256_GCM,data:AA,type:str]' } })),
    documents(withSecret('n1', 's'), secret('s', { data: { password: '${PASSWORD}' } })),
    documents(withSecret('n1', 's'), secret('s', { data: { password: 'CHANGEME' } })),
    'name,password\nn1,{{ bmc_password }}',
    'n1:\n  driver_info:\n    ipmi_address: 192.0.2.1\n    ipmi_password: !vault |\n      $ANSIBLE_VAULT;1.1;AES256\n      3132',
  ])('are not made of %s', async (text) => {
    const { logins, notes, problems } = await read(text);
    expect([logins.size, problems]).toEqual([0, []]);
    expect(notes).toEqual([expect.stringMatching(/^n1: .*encrypted or a placeholder/)]);
  });

  it('may look odd', async () => {
    expect((await read('name,password\nn1,$ecret{1}\nn2,a<b>')).logins.size).toBe(2);
  });

  it('of one Secret go to each host, under a name of its own', async () => {
    const shared = secret('rack', { stringData: { password: 'p' } });
    const { entries, logins } = await read(documents(shared, withSecret('n1', 'rack'), withSecret('n2', 'rack')));
    expect(entries.map((one) => [one.host.bmc, one.hasPassword, logins.get(one).password])).toEqual([
      [undefined, true, 'p'],
      [undefined, true, 'p'],
    ]);
  });
});

describe('values', () => {
  it('count a disk with two paths once, and keep its serial', async () => {
    const disk = (serialNumber, wwn) => ({ sizeBytes: 100 * 2 ** 30, serialNumber, wwn });
    const storage = [disk('A', '0x1'), disk('A', '0x1'), disk('B', '0x2'), disk('B', '0x3'), disk(), disk()];
    const [{ hardware }] = await hostsOf(JSON.stringify(bmh('n1', { status: { hardware: { storage } } })));
    expect(hardware).toEqual({ diskGiB: 500, diskSerials: ['A', 'B'] });
  });

  it("get the types of Metal3's CRD", async () => {
    const spec = { rootDeviceHints: { minSizeGigabytes: '400' }, raid: { softwareRAIDVolumes: [{ level: 1 }] } };
    const metal3 = { rootDeviceHints: { minSizeGigabytes: 400 }, raid: { softwareRAIDVolumes: [{ level: '1' }] } };
    for (const host of [bmh('n1', { spec }), { name: 'n1', metal3: spec }])
      expect(await hostsOf(dump(host))).toEqual([{ name: 'n1', metal3 }]);
  });

  it.each([
    ['HOSTNAME,ADMIN_MAC\nn1,52:54:00:ab:00:01', { bootMACAddress: '52:54:00:ab:00:01' }, undefined],
    ['```csv\nname,pool\nn1,\n```', {}, undefined],
    ['name,disk_tb\nn1,7.68E+00', { hardware: { diskGiB: 7152 } }, undefined],
    ['name,disk serials\nn1,A|B', { hardware: { diskSerials: ['A', 'B'] } }, undefined],
    ['name,bmc\nn1,redfish:192.0.2.1/Systems/1', { bmc: { address: 'redfish://192.0.2.1/Systems/1' } }, undefined],
    ['name,CPU,GPU\nn1,2x Xeon Gold 6230,4x A100', {}, "a model's name is no count"],
    ['name,Site\nn1,東京', { annotations: { site: '東京' } }, 'kept as an annotation'],
    ['name\nGPU_node_1', { name: 'gpu-node-1' }, 'cannot have "_"'],
  ])('are read from %j', async (text, host, note) => {
    const { entries, notes, problems } = await read(text);
    expect([entries[0].host, problems]).toEqual([{ name: 'n1', ...host }, []]);
    expect(notes[0]).toEqual(note && expect.stringContaining(note));
  });
});

it.each([
  ['52:54:00:ab:00:01,192.0.2.1,n1', '1: the file needs a header row'],
  ['```yaml\nname: n1\n```', '1: line 1 is not YAML'],
  ['name: n1\nlabels:\n\u00a0\u00a0rack: r1', '3: it has a no-break space'],
  ['name,labels.site\nn1,東京', '2: cell B2'],
  ['// hosts\n{"nodes": []}', '1: it has a comment'],
  ['[{\n  "name": "n1", // spare\n  "pool": "gpu"\n}]', '2: it has a comment'],
  ['name,cpus\nn1,many', 'is not a whole number'],
  ['apiVersion: apps/v1\nkind: Deployment', 'does not read objects of kind Deployment (apps/v1)'],
])('names what is wrong with %j', async (text, message) => {
  expect((await problemsOf(text)).at(-1)).toContain(message);
});

it('names a no-break space in any document, unless it is part of a text', () => {
  expect(() => parseValues('tenant:\u00a0a\nname: b\n')).toThrow('line 1: it has a no-break space');
  expect(parseValues('note: |\n  a:\u00a0b\n')).toEqual([{ note: 'a:\u00a0b\n' }]);
});

it.each([
  ['{\n  // why\n  "pool": "gpu"\n}', 2],
  ['{\n  "pool": "gpu",\n  "count": 1 // for now\n}', 3],
  ['{"note": "a \\" // b",\n/* why */ "count": 1}', 2],
  ['---\n{"count": 2}// two', 2],
])('names the line of the comment in %j', (text, line) => {
  const message = 'it has a comment, which JSON does not allow; remove it';
  expect(parseLocated(text).at(-1)).toMatchObject({ line, message });
  expect(() => parseValues(text)).toThrow(`line ${line}: ${message}`);
});

it.each(['{"note": "a // b /* c"}', 'note: a // b', "{note: 'a // b'}", '{"note": ipmi://192.0.2.1}'])(
  'takes nothing in %j for a comment',
  (text) => expect(parseValues(text)).toEqual([{ note: expect.stringContaining('//') }]),
);
