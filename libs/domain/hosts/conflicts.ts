import { conflict, failedPrecondition, type HostledgerError } from '#contracts';
import { same } from '../collections/same.js';
import { bmcHostNames } from '../identity/bmc-address.js';
import { identityKeys, machineKeys, valueOf, type Identity, type IdentityKey } from '../identity/keys.js';
import type { LostAddresses } from '../identity/lost-addresses.js';
import { hasBlock } from '../model/blocks.js';
import type { HostRecord } from '../model/records.js';
import type { State } from '../model/state.js';
import { lookedUpAgain, type WithNames } from './spec.js';

function reasonOf(spec: Identity, key: IdentityKey, other: HostRecord): string {
  const value = valueOf(key);
  switch (key.field) {
    case 'name':
      return `a different host is already named ${value}`;
    case 'bmc.address':
      return `${spec.bmc?.address} is the controller that ${other.name} already uses as ${other.spec.bmc?.address}`;
    case 'source':
      return `${other.name} already has the source ${value}`;
    case 'bmc.credentialsName':
      return `${other.name} already uses the credentials ${value}`;
    default:
      return `${other.name} already has the MAC ${value}`;
  }
}

/** The first live host that this description collides with, as a refusal. Postgres has the last word. */
export function conflictOf(state: State, spec: Identity, hostId: string, verb: string): HostledgerError | undefined {
  for (const key of identityKeys(spec, hostId)) {
    for (const otherId of state.hostIndexes.keys.rivals(key, hostId)) {
      const other = state.hosts.of(otherId);
      return conflict(
        `cannot ${verb} ${spec.name}: ${reasonOf(spec, key, other)}. To change ${other.name}, run: hostledger host update ${other.name}`,
        { field: key.field, host: other.name, hostId: other.id },
      );
    }
  }
  return undefined;
}

export function checkIdentity(state: State, spec: Identity, hostId: string, verb: string): void {
  const refusal = conflictOf(state, spec, hostId, verb);
  if (refusal) throw refusal;
}

export const lastSeenOn = (former: HostRecord, key: IdentityKey): string =>
  `its ${key.field === 'bmc.address' ? 'BMC' : `MAC ${valueOf(key)}`} was last seen on ${former.name}, which had not been cleaned`;

/** The same as `unwipedRiskOf`, for an address that was lost in another network. */
export function riskAcrossNetworks(
  state: State,
  lost: LostAddresses,
  spec: Identity,
  hostId: string,
  before?: Identity,
): string | undefined {
  const known = new Set(before && lost.losersOf(before, hostId));
  for (const formerId of lost.losersOf(spec, hostId)) {
    if (known.has(formerId)) continue;
    return `its BMC's address was last seen in another network on ${state.hosts.of(formerId).name}, which had not been cleaned, and no MAC shows that this is another machine`;
  }
  return undefined;
}

/** Why this description may be of a machine that still has somebody's data. Keys that it had `before` do not count. */
export function unwipedRiskOf(state: State, spec: Identity, hostId: string, before?: Identity): string | undefined {
  const isOld = ({ key, holder }: IdentityKey): boolean =>
    before !== undefined && machineKeys(before, hostId).some((old) => old.key === key && old.holder === holder);
  for (const key of machineKeys(spec, hostId)) {
    const [formerId] = state.hostIndexes.uncleanKeys.rivals(key, hostId);
    if (formerId && !isOld(key)) return lastSeenOn(state.hosts.of(formerId), key);
  }
  return riskAcrossNetworks(state, state.hostIndexes.uncleanAddresses, spec, hostId, before);
}

const controllerOf = ({ bmc }: Identity): unknown[] => [bmc?.address, bmc?.bridge, bmc?.network];

export const changesController = (host: HostRecord, spec: Identity): boolean =>
  !same(controllerOf(host.spec), controllerOf(spec));

/** Why a host must not be Available under a new description. */
export function unwipedRiskOfChange(state: State, host: HostRecord, spec: Identity): string | undefined {
  const isMissed = host.state === 'Dirty' && host.task && changesController(host, spec);
  return isMissed ? 'its BMC was changed after its cleaning had begun' : unwipedRiskOf(state, spec, host.id, host.spec);
}

/** Nobody holds it, and only a report of cleaning or an admin's `vouch`, if anything, keeps it from being given out. */
export const isUnguarded = (host: HostRecord): boolean =>
  !host.holding && host.state !== 'Retired' && !hasBlock(host, 'Quarantine');

/** Before a provisioner gets the host again: its BMC's name may have been given to another machine. */
export function checkNames(state: State, host: HostRecord, input: WithNames, verb: string): void {
  const { id, name, spec } = host;
  const isLost = (one: string): boolean =>
    !input.resolved?.[one]?.length && (hasBlock(host, 'BmcCollision') || spec.bmc?.resolved?.[one] !== undefined);
  const lost = bmcHostNames(spec.bmc).find(isLost);
  if (lost) {
    throw failedPrecondition(
      `cannot ${verb} ${name}: ${lost} does not resolve now. Try again, give the host another BMC, or if it is retired, register it anew`,
    );
  }
  checkIdentity(state, lookedUpAgain(spec, input), id, verb);
}
