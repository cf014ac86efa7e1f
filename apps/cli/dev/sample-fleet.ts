import type { Input } from '#client';

type HostInput = Input<'hosts.register'>;

interface Rack {
  rack: string;
  site: string;
  size: number;
  pool: string;
  labels: Record<string, string>;
  hardware: HostInput['hardware'];
  driver: 'ipmi' | 'redfish';
}

const hardware = (
  model: string,
  cpus: number,
  memoryGiB: number,
  diskGiB: number,
  gpus = 0,
): HostInput['hardware'] => ({
  vendor: 'Example',
  model,
  arch: model.startsWith('A') ? 'aarch64' : 'x86_64',
  cpus,
  memoryMiB: memoryGiB * 1024,
  diskGiB,
  gpus,
});

const older = { pool: 'default', labels: { kind: 'compute', gen: '3' }, hardware: hardware('C300', 32, 128, 960) };
const newer = { pool: 'default', labels: { kind: 'compute', gen: '5' }, hardware: hardware('C500', 96, 512, 3840) };
const arm = { pool: 'default', labels: { kind: 'compute', gen: '5' }, hardware: hardware('A500', 128, 256, 1920) };
const storage = {
  pool: 'default',
  labels: { kind: 'storage', gen: '4' },
  hardware: hardware('S400', 48, 256, 196_608),
};
const gpu = { pool: 'gpu', labels: { kind: 'gpu', gen: '5' }, hardware: hardware('G800', 112, 2048, 30_720, 8) };

const racks: Rack[] = [
  { rack: 'r1', site: 'north', size: 12, driver: 'ipmi', ...older },
  { rack: 'r2', site: 'north', size: 12, driver: 'redfish', ...newer },
  { rack: 'r3', site: 'south', size: 12, driver: 'redfish', ...newer },
  { rack: 'r4', site: 'south', size: 10, driver: 'redfish', ...arm },
  { rack: 'r5', site: 'south', size: 6, driver: 'ipmi', ...storage },
  { rack: 'r6', site: 'north', size: 8, driver: 'redfish', ...gpu },
];

const twoDigits = (number: number): string => String(number).padStart(2, '0');

/** Made-up machines. Their addresses are reserved for documentation, and their MACs belong to no maker. */
export const sampleHosts: HostInput[] = racks.flatMap(({ rack, site, size, pool, labels, hardware, driver }, at) =>
  Array.from({ length: size }, (_, index) => {
    const name = `${rack}-n${twoDigits(index + 1)}`;
    const ip = `198.51.100.${(at + 1) * 20 + index + 1}`;
    const mac = (port: number): string => `02:5a:00:${[at + 1, index + 1, port].map(twoDigits).join(':')}`;
    return {
      name,
      pool,
      bmc: {
        address: driver === 'ipmi' ? `ipmi://${ip}` : `redfish://${ip}/redfish/v1/Systems/1`,
        credentialsName: `${name}-bmc`,
      },
      bootMACAddress: mac(1),
      macAddresses: [mac(2)],
      labels: { site, rack, ...labels },
      hardware: { ...hardware, serial: `${hardware?.model}-${at + 1}${twoDigits(index + 1)}` },
    };
  }),
);
