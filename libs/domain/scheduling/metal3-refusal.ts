import { z } from 'zod';
import type { HostSpec } from '#contracts';
import { type BmcAddress, parseBmcAddress } from '../identity/bmc-address.js';

type Fields = NonNullable<HostSpec['metal3']>;

const text = z.string().nullish();
const size = z.int().min(0).nullish();
const flag = z.boolean().nullish();

/** These follow the BareMetalHost CRD. The API server drops a null or an unknown field, and refuses a wrong type. */
const Hints = z.object({
  ...{ deviceName: text, hctl: text, model: text, vendor: text, serialNumber: text },
  ...{ wwn: text, wwnWithExtension: text, wwnVendorExtension: text, minSizeGigabytes: size, rotational: flag },
});
const HardwareVolume = z.object({
  level: z.enum(['0', '1', '2', '5', '6', '1+0', '5+0', '6+0']),
  name: z.string().max(64).nullish(),
  numberOfPhysicalDisks: z.int().min(1).nullish(),
  physicalDisks: z.array(z.string()).nullish(),
  ...{ controller: text, rotational: flag, sizeGibibytes: size },
});
const SoftwareVolume = z.object({
  level: z.enum(['0', '1', '1+0']),
  physicalDisks: z.array(Hints).min(2).nullish(),
  ...{ rootVolume: flag, sizeGibibytes: size },
});
const Raid = z.object({
  hardwareRAIDVolumes: z.array(HardwareVolume).nullish(),
  softwareRAIDVolumes: z.array(SoftwareVolume).max(2).nullish(),
});

/** Every other driver needs a boot MAC, up to Metal3 0.13. */
const NEEDS_NO_MAC = /^ipmi$|-virtualmedia/;
const INSPECTION_MODES = ['disabled', 'agent', 'fast'];

function addressRefusal(address: string, { dropped, isName, host }: BmcAddress): string | undefined {
  if (dropped) return 'a BMC driver that Metal3 has dropped';
  const authority = address.replace(/^[^:/]*:\/\//, '').replace(/[/?#].*/, '');
  if (!isName) return host.includes(':') && !authority.startsWith('[') ? 'an IPv6 address without brackets' : undefined;
  const isValid = !/_|(^|\.)-|-(\.|$)/.test(host) && !/\.(:\d*)?$/.test(authority);
  return isValid ? undefined : 'a BMC name with an underscore, a final dot or a stray hyphen';
}

function inspectionRefusal({ inspectionMode }: Fields, isIpmi: boolean): string | undefined {
  if (inspectionMode === undefined) return undefined;
  if (!INSPECTION_MODES.includes(inspectionMode)) return 'an unknown inspectionMode';
  return inspectionMode === 'fast' && isIpmi ? 'fast inspection over IPMI' : undefined;
}

function hintsRefusal({ rootDeviceHints }: Fields): string | undefined {
  if (!rootDeviceHints) return undefined;
  const hints = Hints.safeParse(rootDeviceHints).data;
  if (!hints) return 'a value of the wrong type in rootDeviceHints';
  const isValid = !hints.deviceName || /^\/dev\/(disk\/by-path\/)?[^/]*$/.test(hints.deviceName);
  return isValid ? undefined : 'a root device that is not directly in /dev or /dev/disk/by-path';
}

const disksDisagree = ({ physicalDisks, controller, numberOfPhysicalDisks }: z.infer<typeof HardwareVolume>): boolean =>
  !!physicalDisks?.length && (!controller || (numberOfPhysicalDisks ?? physicalDisks.length) !== physicalDisks.length);

function raidRefusal({ raid: given, rootDeviceHints }: Fields, isIpmi: boolean): string | undefined {
  if (!given) return undefined;
  const raid = Raid.safeParse(given).data;
  if (!raid) return 'a missing or wrong value in raid';
  const [hardware, software] = [raid.hardwareRAIDVolumes ?? [], raid.softwareRAIDVolumes ?? []];
  if (hardware.length > 0 && isIpmi) return 'hardware RAID over IPMI';
  if (hardware.length > 0 && software.length > 0) return 'both hardware and software RAID';
  if (hardware.some(disksDisagree)) return 'RAID disks that lack a controller, or differ from their number';
  const [root, second] = software.filter(({ rootVolume }) => rootVolume);
  if (root && (second ?? rootDeviceHints)) return 'more than one root device';
  return root && root.level !== '1' ? 'a root volume that is not RAID 1' : undefined;
}

/**
 * What a host has that Metal3 would refuse or could not drive, such as "IPMI bridging". It follows the operator's CRD,
 * webhook and `bmc` package. Tenants read it, so it quotes nothing of the host.
 */
export function metal3Refusal({ name, bmc, bootMACAddress, metal3 = {} }: HostSpec): string | undefined {
  if (!bmc?.address || !bmc.credentialsName) return 'no BMC address or credentials';
  if (bmc.bridge) return 'IPMI bridging';
  if (/^[0-9a-f]{32}$/.test(name) || (name.length === 36 && z.guid().safeParse(name).success))
    return 'a UUID as the name';
  const address = parseBmcAddress(bmc.address);
  const ofAddress = addressRefusal(bmc.address, address);
  if (ofAddress) return ofAddress;
  if (bootMACAddress === undefined) {
    if (!NEEDS_NO_MAC.test(address.scheme)) return 'no boot MAC for a driver that needs one';
    if (metal3.inspectionMode === 'disabled') return 'no boot MAC and no inspection';
  }
  const isIpmi = address.driver === 'ipmi';
  if (isIpmi && metal3.bootMode === 'UEFISecureBoot') return 'secure boot over IPMI';
  return inspectionRefusal(metal3, isIpmi) ?? hintsRefusal(metal3) ?? raidRefusal(metal3, isIpmi);
}
