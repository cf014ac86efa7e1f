import { conflict, type HostledgerError } from '#contracts';
import { type Identity, type IdentityKey, identityKeys, machineKeys } from '../identity/keys.js';
import type { HostRecord } from '../state/records.js';
import type { State } from '../state/state.js';

function reasonOf(spec: Identity, { field, key }: IdentityKey, other: HostRecord): string {
  const value = key.slice(key.indexOf(' ') + 1);
  switch (field) {
    case 'name':
      return `a different host is already named ${value}`;
    case 'bmc.address':
      return `${spec.bmc?.address} is the controller that ${other.name} already uses as ${other.spec.bmc?.address}`;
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

/** Why this description may be of a machine that still has somebody's data. */
export function doubtOf(state: State, spec: Identity, hostId: string): string | undefined {
  for (const key of machineKeys(spec, hostId)) {
    for (const formerId of state.hostIndexes.uncleanKeys.rivals(key, hostId)) {
      const part = key.field === 'bmc.address' ? 'BMC' : `MAC ${key.key.slice('mac '.length)}`;
      return `its ${part} was last seen on ${state.hosts.of(formerId).name}, which had not been cleaned`;
    }
  }
  return undefined;
}
