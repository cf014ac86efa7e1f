import { failedPrecondition, type Host, type HostSpec, type Input, invalid, type Resolved } from '#contracts';
import { bmcHostNames } from '../identity/bmc-address.js';
import { lookUp } from '../lookup.js';
import { DEFAULT_POOL } from '../pools/rules.js';
import type { Events, Rule } from '../rule.js';
import { same } from '../same.js';
import type { HostRecord } from '../state/records.js';
import type { State } from '../state/state.js';
import { checkIdentity, conflictOf, doubtOf, doubtOfChange, isUnguarded } from './conflicts.js';
import { checkNotRetired, oneHost } from './lifecycle.js';
import { patchedHost } from './patch.js';
import { addressesOf, hostSpec } from './spec.js';
import { showHostById } from './views.js';

/** What the BMC's names resolved to, which the broker finds out before the command is queued. */
export interface WithNames {
  resolved?: Resolved;
}

const poolIdOf = (state: State, name: string): string => lookUp(state.pools, 'pool', { name }).id;

/** Gives a live host a new description. The caller checks that no other host has its keys. */
export function* redescribe(state: State, host: HostRecord, spec: HostSpec): Events {
  if (same(host.spec, spec)) return;
  if (host.holding && spec.poolId !== host.spec.poolId) {
    throw failedPrecondition(`${host.name} is held by a claim, so it cannot change pool; release or replace it first`);
  }
  const version = host.spec.bmc?.credentialsVersion ?? 0;
  if (spec.bmc && (spec.bmc.credentialsVersion ?? 0) < version) {
    throw invalid('bmc.credentialsVersion', `is ${version}, and can only rise`);
  }
  yield { type: 'HostUpdated', data: { hostId: host.id, spec } };
  const reason = isUnguarded(host) && doubtOfChange(state, host, spec);
  if (reason) yield { type: 'HostQuarantined', data: { hostId: host.id, reason } };
}

const register: Rule<Input<'hosts.register'> & WithNames, Host> = {
  about: 'host',
  *decide(state, input, { newId }) {
    const poolId = poolIdOf(state, input.pool ?? DEFAULT_POOL);
    const known = state.hosts.withKey(input.name);
    if (known && same(known.spec, hostSpec(input, poolId, known.spec.bmc?.resolved, input.resolved))) return known.id;
    const spec = hostSpec(input, poolId, input.resolved);
    const hostId = newId();
    checkIdentity(state, spec, hostId, 'register');
    yield { type: 'HostRegistered', data: { hostId, spec, quarantineReason: doubtOf(state, spec, hostId) } };
    return hostId;
  },
  show: showHostById,
};

const update: Rule<Input<'hosts.update'> & WithNames, Host> = {
  about: 'host',
  *decide(state, input) {
    const host = oneHost(state, input);
    checkNotRetired(host);
    const poolId = input.pool === undefined ? host.spec.poolId : poolIdOf(state, input.pool);
    const spec = hostSpec(patchedHost(host.spec, input), poolId, input.resolved, host.spec.bmc?.resolved);
    checkIdentity(state, spec, host.id, 'update');
    yield* redescribe(state, host, spec);
    return host.id;
  },
  show: showHostById,
};

function* takeOutOfUse({ id: hostId, state, bmcCollides, quarantine }: HostRecord, rival: string): Events {
  const reason = `its BMC's name now resolves to the controller of ${rival}`;
  if (!bmcCollides) yield { type: 'HostMaintenanceStarted', data: { hostId, reason, bmcCollides: true } };
  // A cleaning that has begun, by this name, may be wiping the other machine and not this one.
  if (state !== 'Available' && !quarantine) yield { type: 'HostQuarantined', data: { hostId, reason } };
}

/** The broker's own command, when it has looked a host's names up again. A name that fails keeps its addresses. */
const resolved: Rule<{ id: string; resolved: Resolved }, Host> = {
  about: 'host',
  *decide(state, input) {
    const host = lookUp(state.hosts, 'host', input);
    const { bmc } = host.spec;
    if (!bmc || host.state === 'Retired') return host.id;
    const addresses = addressesOf({ ...bmc, allowUnresolved: true }, [input.resolved, bmc.resolved]);
    const spec = { ...host.spec, bmc: { ...bmc, resolved: addresses } };
    const collision = conflictOf(state, spec, host.id, 'use');
    if (collision) yield* takeOutOfUse(host, String(collision.details.host));
    else yield* redescribe(state, host, spec);
    return host.id;
  },
  show: showHostById,
};

export const describingRules = { 'hosts.register': register, 'hosts.update': update, 'hosts.resolved': resolved };

/** The BMC as an update would leave it, so that its names can be resolved first. */
export function bmcAfterUpdate(state: State, input: Input<'hosts.update'>): HostSpec['bmc'] {
  return patchedHost(lookUp(state.hosts, 'host', input).spec, input).bmc;
}

export function hostsWithBmcNames(state: State): { id: string; names: string[]; resolved: Resolved }[] {
  const found = [];
  for (const { id, spec } of state.hosts.live()) {
    const names = spec.bmc?.resolved || spec.bmc?.allowUnresolved ? bmcHostNames(spec.bmc) : [];
    if (names.length > 0) found.push({ id, names, resolved: spec.bmc?.resolved ?? {} });
  }
  return found;
}
