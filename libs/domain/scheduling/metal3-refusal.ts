import { type HostSpec, Id } from '#contracts';
import { parseBmcAddress } from '../identity/bmc-address.js';

/** Why Metal3 would refuse this host or could not drive it, in words that name no host. */
export function metal3Refusal({ name, bmc, bootMACAddress }: HostSpec): string | undefined {
  if (!bmc?.address || !bmc.credentialsName) return 'no BMC address or credentials';
  if (bmc.bridge) return 'IPMI bridging';
  if (Id.safeParse(name).success || /^[0-9a-f]{32}$/.test(name)) return 'a UUID as its name';
  const { dropped, scheme } = parseBmcAddress(bmc.address);
  if (dropped) return 'a BMC driver that Metal3 has dropped';
  return scheme === 'libvirt' && bootMACAddress === undefined ? 'no boot MAC address' : undefined;
}
