import { conflict, DnsName, parse, type HostInput, type HostSpec, withSlashes } from '#contracts';
import { same } from '../collections/same.js';
import { patchedHost } from '../hosts/patch.js';
import { changeSpec } from '../hosts/register.js';
import { hostSpec, isAsStored, lookedUpAgain } from '../hosts/spec.js';
import { parseBmcAddress } from '../identity/bmc-address.js';
import { machineKeys, type Identity, type IdentityKey } from '../identity/keys.js';
import { lookUp } from '../model/lookup.js';
import { DEFAULT_POOL } from '../model/pools.js';
import type { HostRecord } from '../model/records.js';
import type { Context } from '../model/rule.js';
import type { State } from '../model/state.js';
import type { StagedEntry } from './draft.js';

/** A file that has only the BMC's IP says nothing of its protocol, port or system. */
function addressOf(given: string | undefined, known: string | undefined): string | undefined {
  if (!given?.trim()) return undefined;
  if (withSlashes(given.trim()).includes('://')) return given;
  const { host, port } = parseBmcAddress(given);
  const before = known === undefined ? undefined : parseBmcAddress(known);
  if (before?.host === host && (port === '623' || port === before.port)) return known;
  return `ipmi://${host.includes(':') ? `[${host}]` : host}${port === '623' ? '' : `:${port}`}`;
}

function bmcOf({ host, hasPassword }: StagedEntry, known: HostSpec['bmc']): HostInput['bmc'] {
  if (!host.bmc && !hasPassword) return undefined;
  const named = host.bmc?.credentialsName || known?.credentialsName;
  return {
    ...host.bmc,
    address: addressOf(host.bmc?.address, known?.address),
    credentialsName: named ?? (hasPassword ? parse(DnsName, `${host.name}-bmc`) : undefined),
    // An old export must not undo a change of password.
    credentialsVersion: Math.max(host.bmc?.credentialsVersion ?? 0, known?.credentialsVersion ?? 0),
  };
}

function specOf(entry: StagedEntry, known: HostSpec | undefined, poolId: string): HostSpec {
  const given = { ...entry.host, bmc: bmcOf(entry, known?.bmc) };
  if (!known) return hostSpec(given, poolId, entry.resolved);
  // A null within them would be taken for a removal.
  if (same(given.metal3, known.metal3)) given.metal3 = undefined;
  // Names that it had keep their addresses: the broker looks those up again by itself.
  const spec = hostSpec(
    patchedHost(known, { ...given, newName: given.name }),
    poolId,
    known.bmc?.resolved,
    entry.resolved,
  );
  return isAsStored(known, spec) ? known : spec;
}

const withoutAliases = (spec: HostSpec): HostSpec =>
  lookedUpAgain({ ...spec, bmc: { ...spec.bmc, aliases: undefined } }, {});

type KeyPairs = [given: IdentityKey, known: IdentityKey][];

/** Each address of the entry with each of the record. What the entry leaves out, and so inherits, proves nothing. */
function keyPairs({ id, spec: before }: HostRecord, after: HostSpec, { host }: StagedEntry): KeyPairs {
  const ownKeys = (spec: Identity): IdentityKey[] => machineKeys(spec, id).filter(({ holder }) => holder === id);
  const known = ownKeys(before);
  const given = ownKeys({
    name: after.name,
    bmc: host.bmc?.address ? (host.bmc.aliases ? after.bmc : withoutAliases(after).bmc) : undefined,
    bootMACAddress: host.bootMACAddress && after.bootMACAddress,
    macAddresses: host.macAddresses && after.macAddresses,
  });
  return given.flatMap((a) => known.map((b): KeyPairs[number] => [a, b]));
}

export const sharesAddress = (known: HostRecord, after: HostSpec, entry: StagedEntry): boolean =>
  keyPairs(known, after, entry).some(([a, b]) => a.key === b.key);

/** The entry contradicts the record, and agrees on nothing. */
export function isAnotherMachine(known: HostRecord, after: HostSpec, entry: StagedEntry): boolean {
  if (after === known.spec) return false;
  const isBmc = ({ field }: IdentityKey): boolean => field === 'bmc.address';
  const pairs = keyPairs(known, after, entry);
  return pairs.some(([a, b]) => isBmc(a) === isBmc(b)) && !pairs.some(([a, b]) => a.key === b.key);
}

/** The host as the entry would leave it. */
export function describe(state: State, entry: StagedEntry, known: HostRecord | undefined): HostSpec {
  const { pool } = entry.host;
  const poolId = known && !pool ? known.spec.poolId : lookUp(state.pools, 'pool', { name: pool ?? DEFAULT_POOL }).id;
  if (entry.described?.poolId !== poolId || entry.described.from !== known?.spec) {
    entry.described = { from: known?.spec, poolId, spec: specOf(entry, known?.spec, poolId) };
  }
  return entry.described.spec;
}

/** Refuses what `hosts.update` would, and a namesake that would take the place of a machine that a claim holds. */
export function checkChange(
  state: State,
  known: HostRecord,
  spec: HostSpec,
  entry: StagedEntry,
  context: Context,
): void {
  if (!known.holding || spec === known.spec) return;
  changeSpec(state, known, spec, context).next();
  if (isAnotherMachine(known, spec, entry)) {
    throw conflict(
      `a claim holds a host of this name, and neither its BMC nor a MAC of it is given here. If this is a second machine, give it another name, or import with --prefix; if not, use: hostledger host update ${known.name}`,
    );
  }
}
