import {
  type HostInput,
  type HostSpec,
  invalid,
  type Resolved,
  type StoredBmc,
  withSlashes,
  withUsualArch,
} from '#contracts';
import { same } from '../collections/same.js';
import { bmcHostNames, parseBmcAddress, parseBmcHost } from '../identity/bmc-address.js';
import { normalizeMac } from '../identity/mac.js';

type Bmc = NonNullable<HostInput['bmc']>;

/** What the BMC's names resolved to, which the broker finds out before the command is queued. */
export interface WithNames {
  resolved?: Resolved;
}

const unlessEmpty = <T extends object>(value: T | undefined): T | undefined =>
  value && Object.values(value).some((field) => field !== undefined) ? value : undefined;

const distinct = (values: string[]): string[] | undefined => unlessEmpty([...new Set(values)]);

function bridgeNumber(value: number | string, field: string): number {
  const number = typeof value === 'number' || /^(0x[0-9a-f]+|0|[1-9]\d*)$/i.test(value) ? Number(value) : NaN;
  if (!(number <= 255)) throw invalid(`bmc.bridge.${field}`, 'must be 0 to 255, in decimal or as 0x72');
  return number;
}

function bridgeOf({ bridge }: Bmc, driver: string): Bmc['bridge'] {
  if (!bridge) return undefined;
  if (driver !== 'ipmi') throw invalid('bmc.bridge', 'is only for IPMI addresses');
  const target = { channel: bridgeNumber(bridge.channel, 'channel'), address: bridgeNumber(bridge.address, 'address') };
  const { transitChannel, transitAddress } = bridge;
  if (transitChannel === undefined && transitAddress === undefined) return target;
  if (transitChannel === undefined || transitAddress === undefined) {
    throw invalid('bmc.bridge', 'needs both transitChannel and transitAddress, or neither');
  }
  return {
    ...target,
    transitChannel: bridgeNumber(transitChannel, 'transitChannel'),
    transitAddress: bridgeNumber(transitAddress, 'transitAddress'),
  };
}

/** The addresses of each of the BMC's names, from the first source that has any. */
function addressesOf(bmc: Bmc, sources: readonly (Resolved | undefined)[]): Resolved | undefined {
  const entries = bmcHostNames(bmc).flatMap((name): [string, string[]][] => {
    const addresses = sources.find((source) => source && Object.hasOwn(source, name) && source[name]?.length)?.[name];
    if (addresses) return [[name, [...new Set(addresses.map((one) => parseBmcHost(one, 'bmc.address').host))].sort()]];
    if (bmc.allowUnresolved) return [];
    throw invalid('bmc.address', `${name} does not resolve; to register it all the same, set bmc.allowUnresolved`);
  });
  return unlessEmpty(Object.fromEntries(entries));
}

/** With what its BMC's names lead to now. A name that fails keeps its addresses. */
export function lookedUpAgain(spec: HostSpec, { resolved }: WithNames): HostSpec {
  const { bmc } = spec;
  if (!bmc) return spec;
  return {
    ...spec,
    bmc: { ...bmc, resolved: addressesOf({ ...bmc, allowUnresolved: true }, [resolved, bmc.resolved]) },
  };
}

function bmcOf(bmc: Bmc, sources: readonly (Resolved | undefined)[]): StoredBmc | undefined {
  const address = withSlashes(bmc.address?.trim() ?? '') || undefined;
  const credentials = {
    credentialsName: bmc.credentialsName || undefined,
    credentialsVersion: bmc.credentialsVersion || undefined,
  };
  if (address === undefined) {
    if (bmc.aliases?.length || bmc.bridge) throw invalid('bmc.address', 'is required with aliases or a bridge');
    return unlessEmpty(credentials);
  }
  return {
    address,
    ...credentials,
    bridge: bridgeOf(bmc, parseBmcAddress(address).driver),
    aliases: distinct((bmc.aliases ?? []).map((alias, index) => parseBmcHost(alias, `bmc.aliases.${index}`).host)),
    network: bmc.network || undefined,
    gateway: bmc.gateway || undefined,
    allowUnresolved: bmc.allowUnresolved || undefined,
    resolved: addressesOf(bmc, sources),
  };
}

/** Disks are sorted, since the order in which a machine lists them changes from one boot to the next. */
function hardwareOf(hardware: HostInput['hardware']): HostSpec['hardware'] {
  if (!hardware?.diskSerials) return unlessEmpty(hardware);
  return unlessEmpty({ ...hardware, diskSerials: distinct(hardware.diskSerials.map((one) => one.trim()))?.sort() });
}

/** A host as the ledger keeps it: one spelling of each value, and nothing empty. */
export function hostSpec(input: HostInput, poolId: string, ...resolved: (Resolved | undefined)[]): HostSpec {
  const macs = (input.macAddresses ?? []).flatMap((mac, index) =>
    mac.trim() ? normalizeMac(mac, `macAddresses.${index}`) : [],
  );
  return {
    name: input.name,
    poolId,
    bmc: input.bmc && bmcOf(input.bmc, resolved),
    bootMACAddress: input.bootMACAddress?.trim() ? normalizeMac(input.bootMACAddress) : undefined,
    macAddresses: distinct(macs),
    labels: unlessEmpty(input.labels),
    annotations: unlessEmpty(input.annotations),
    hardware: hardwareOf(withUsualArch(input.hardware)),
    metal3: unlessEmpty(input.metal3),
    source: input.source,
  };
}

/** Whether `spec` says nothing new. 0.1.0 stored an architecture as it was spelt. */
export const isAsStored = (stored: HostSpec, spec: HostSpec): boolean =>
  stored === spec ||
  same({ ...stored, hardware: withUsualArch(stored.hardware) }, { ...spec, hardware: withUsualArch(spec.hardware) });
