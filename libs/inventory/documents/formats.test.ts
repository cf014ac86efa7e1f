import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { USE_UNKNOWN } from '../index.js';
import { entriesOf, problemsOf, read } from '../testing/read.js';

const documents = (...values) => values.map((value) => dump(value, { noRefs: true })).join('---\n');
const [MAC, MAC_2, PASSWORD] = ['52:54:00:ab:00:01', '52:54:00:ab:00:02', 'hunter2'];
const address = 'redfish://192.0.2.1/redfish/v1/Systems/1';
const login = { username: 'admin', password: PASSWORD };
const secret = { kind: 'Secret', metadata: { name: 'login', namespace: 'edge' }, stringData: login };
const rootDeviceHints = { deviceName: '/dev/sdb' };
const common = { role: 'worker', rootDeviceHints, colour: 'red' };

const ztpNode = {
  ...common,
  hostName: 'n1',
  bmcAddress: address,
  bmcCredentialsName: { name: 'login' },
  bootMACAddress: MAC,
  nodeNetwork: { interfaces: [{ macAddress: MAC_2 }] },
};
const ztpHost = { bmc: { address, credentialsName: 'login' }, macAddresses: [MAC_2], labels: { role: 'worker' } };
const hardware = (spec = {}, metadata = {}) => ({
  apiVersion: 'tinkerbell.org/v1alpha1',
  kind: 'Hardware',
  metadata: { name: 'n1', namespace: 'edge', ...metadata },
  spec: {
    bmcRef: { kind: 'Machine', name: 'm' },
    interfaces: [{ dhcp: { mac: MAC, arch: 'x86_64', uefi: true } }],
    ...spec,
  },
});
const machine = (connection) => ({
  apiVersion: 'bmc.tinkerbell.org/v1alpha1',
  kind: 'Machine',
  metadata: { name: 'm', namespace: 'edge' },
  spec: { connection: { host: '192.0.2.1', authSecretRef: { name: 'login' }, ...connection } },
});
const tripleo = { pm_user: 'admin', pm_password: PASSWORD, root_device: { name: '/dev/sdb' }, colour: 'red' };

it.each([
  [
    'install-config.yaml',
    [
      {
        baseDomain: 'x',
        platform: {
          baremetal: {
            hosts: [{ ...common, name: 'n1', bmc: { address, ...login }, bootMACAddress: MAC, bootMode: 'legacy' }],
          },
        },
      },
    ],
    { bmc: { address }, labels: { role: 'worker' }, metal3: { bootMode: 'legacy' } },
  ],
  [
    'agent-config.yaml',
    [
      {
        kind: 'AgentConfig',
        hosts: [
          {
            ...common,
            hostname: 'n1',
            bmc: { address, ...login },
            interfaces: [{ macAddress: MAC }, { macAddress: MAC_2 }],
          },
        ],
      },
    ],
    { bmc: { address }, macAddresses: [MAC, MAC_2] },
  ],
  [
    'a SiteConfig',
    [{ kind: 'SiteConfig', spec: { clusters: [{ clusterName: 'edge', nodes: [ztpNode] }] } }, secret],
    ztpHost,
  ],
  [
    'a ClusterInstance',
    [
      secret,
      {
        kind: 'ClusterInstance',
        metadata: { namespace: 'edge' },
        spec: { cpuArchitecture: 'aarch64', nodes: [ztpNode] },
      },
    ],
    { ...ztpHost, hardware: { arch: 'aarch64' } },
  ],
  [
    'instackenv.json with IPMI',
    [
      {
        nodes: [
          {
            ...tripleo,
            name: 'n1',
            pm_type: 'pxe_ipmitool',
            pm_addr: '192.0.2.1',
            pm_port: '6230',
            mac: [MAC],
            memory: '8192',
            capabilities: 'boot_mode:uefi',
          },
        ],
      },
    ],
    { bmc: { address: 'ipmi://192.0.2.1:6230' }, hardware: { memoryMiB: 8192 }, metal3: { bootMode: 'UEFI' } },
  ],
  [
    'instackenv.json with Redfish',
    [
      {
        nodes: [
          {
            ...tripleo,
            name: 'n1',
            pm_type: 'redfish',
            pm_addr: 'https://192.0.2.1',
            pm_system_id: '/redfish/v1/Systems/1',
            ports: [{ address: MAC }],
          },
        ],
      },
    ],
    { bmc: { address } },
  ],
  [
    "Tinkerbell's Hardware",
    [
      hardware({ disks: [{ device: '/dev/sdb' }], resources: { memory: '64Gi' }, colour: 'red' }),
      machine({ port: 6230 }),
      secret,
    ],
    {
      bmc: { address: 'ipmi://192.0.2.1:6230' },
      hardware: { arch: 'x86_64', memoryMiB: 65536 },
      metal3: { bootMode: 'UEFI' },
    },
  ],
])('reads %s, lists the rest, and keeps the password to itself', async (_, values, host) => {
  const { logins, ...shown } = await read(documents(...values));
  expect(shown).toMatchObject({ problems: [], entries: [{ host, quarantine: USE_UNKNOWN, hasPassword: true }] });
  expect(shown.entries[0].host).toMatchObject({ name: 'n1', bootMACAddress: MAC, metal3: { rootDeviceHints } });
  expect(shown.unused[0].names).toContainEqual(expect.stringMatching(/colour$/));
  expect([...logins.values()]).toEqual([login]);
  expect(JSON.stringify(shown)).not.toContain(PASSWORD);
});

it("reads TripleO's pm_type in any spelling, and says when it names no BMC", async () => {
  const nodes = [' IPMI ', 'pxe_ssh'].map((pm_type, n) => ({ name: `n${n}`, pm_type, pm_addr: '192.0.2.1' }));
  const { entries, notes } = await read(JSON.stringify({ nodes }));
  expect(entries.map(({ host }) => host.bmc?.address)).toEqual(['ipmi://192.0.2.1', undefined]);
  expect(notes).toEqual([expect.stringMatching(/^n1: pm_type/)]);
});

it('names a node that has no name after its MAC', async () => {
  const { entries, notes } = await read(JSON.stringify({ nodes: [{ pm_type: 'ipmi', mac: [MAC] }] }));
  expect([entries[0].host.name, notes.length]).toEqual(['host-525400ab0001', 1]);
});

it.each([
  [{ baseDomain: 'x', platform: { none: {} } }, 'lists none under platform.baremetal.hosts (its platform is none)'],
  [
    { apiVersion: 'cluster.x-k8s.io/v1beta1', kind: 'Machine' },
    'does not read objects of kind Machine (cluster.x-k8s.io',
  ],
])('says why %j has no hosts', async (value, message) => {
  expect(await problemsOf(dump(value))).toEqual([expect.stringContaining(message)]);
});

describe('Tinkerbell', () => {
  it.each([true, 'yes'])('takes Redfish where the Machine points to it, and insecureTLS: %s', async (insecureTLS) => {
    const redfish = machine({ port: 0, insecureTLS, providerOptions: { redfish: { port: 8443 } } });
    expect(await entriesOf(documents(hardware(), redfish))).toMatchObject([
      { host: { bmc: { address: 'redfish://192.0.2.1:8443' }, metal3: { disableCertificateVerification: true } } },
    ]);
  });

  it.each([
    hardware({}, { labels: { 'v1alpha1.tinkerbell.org/ownerName': 'm1' } }),
    hardware({ metadata: { state: 'in_use' } }),
    hardware({ metadata: { instance: { state: 'provisioned' } } }),
  ])('shows use by %j', async (object) => {
    expect(await entriesOf(dump(object), { free: true })).toMatchObject([{ inUse: expect.any(String) }]);
  });
});

describe('MAAS', () => {
  const listed = (id, fields) => ({ system_id: id, hostname: id, status_name: 'Ready', power_type: 'ipmi', ...fields });
  const disk = { size: 500 * 2 ** 30, serial: 'D1', id_path: '/dev/disk/by-id/wwn-0x1' };

  it('joins machines and their power parameters', async () => {
    const machines = [
      listed('n1', {
        architecture: 'amd64/generic',
        cpu_count: 8,
        memory: 16384,
        bios_boot_method: 'pxe',
        boot_disk: disk,
        physicalblockdevice_set: [disk],
        boot_interface: { mac_address: MAC },
        interface_set: [
          { type: 'physical', mac_address: MAC },
          { type: 'bridge', mac_address: MAC_2 },
        ],
        hardware_info: { system_serial: 'S1', system_vendor: 'Unknown' },
      }),
      listed('n2', { status_name: 'Deployed', power_type: 'virsh' }),
      listed('n3', { status_name: 'Broken' }),
      listed('n4', { node_type_name: 'Rack controller' }),
    ];
    const power = {
      n1: { power_address: '192.0.2.1', power_user: 'admin', power_pass: PASSWORD, privilege_level: 'OPERATOR' },
      n2: { power_address: 'qemu+ssh://virt@192.0.2.9/system' },
    };
    const { entries, logins, problems } = await read(documents(machines, power));
    expect(entries[0].host).toEqual({
      name: 'n1',
      bmc: { address: 'ipmi://192.0.2.1?privilegelevel=OPERATOR' },
      bootMACAddress: MAC,
      macAddresses: [MAC],
      hardware: { arch: 'x86_64', cpus: 8, memoryMiB: 16384, diskGiB: 500, diskSerials: ['D1'], serial: 'S1' },
      metal3: { bootMode: 'legacy', rootDeviceHints: { serialNumber: 'D1' } },
    });
    expect(entries.map(({ inUse, quarantine }) => inUse ?? quarantine)).toEqual([
      undefined,
      'its state is "Deployed"',
      expect.stringContaining('Broken'),
      'in MAAS it is a "Rack controller"',
    ]);
    expect([problems, entries[1].host.bmc, [...logins.values()]]).toEqual([[], undefined, [login]]);
  });
});
