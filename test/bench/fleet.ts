export const TENANTS = Array.from({ length: 20 }, (_, n) => `tenant-${n}`);
export const CLUSTER = 'east';
export const HOSTS_PER_RACK = 100;
const LOTS = 1000;

const octets = (n: number): number[] => [(n >> 16) & 255, (n >> 8) & 255, n & 255];

/** The nth host of every fleet, the baselines' too. */
export function hostOf(n: number) {
  const name = `host-${String(n).padStart(8, '0')}`;
  return {
    name,
    bmc: { address: `redfish://10.${octets(n).join('.')}/redfish/v1/Systems/1`, credentialsName: `${name}-bmc` },
    bootMACAddress: `52:54:00:${octets(n)
      .map((octet) => octet.toString(16).padStart(2, '0'))
      .join(':')}`,
    labels: { rack: `r${Math.floor(n / HOSTS_PER_RACK)}`, lot: `l${n % LOTS}` },
    hardware: { arch: 'x86_64', cpus: 64, memoryMiB: 524_288, diskGiB: 3576 },
  };
}
