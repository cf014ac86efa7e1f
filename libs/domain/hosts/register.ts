import { failedPrecondition, type Host, type HostSpec, type Input, invalid, type Resolved } from '#contracts';
import { same } from '../collections/same.js';
import { bmcHostNames } from '../identity/bmc-address.js';
import { lookUp, type Ref } from '../model/lookup.js';
import { DEFAULT_POOL } from '../model/pools.js';
import type { HostRecord } from '../model/records.js';
import type { Events, Rule } from '../model/rule.js';
import type { State } from '../model/state.js';
import {
  changesController,
  checkIdentity,
  conflictOf,
  isUnguarded,
  unwipedRiskOf,
  unwipedRiskOfChange,
} from './conflicts.js';
import { checkNotRetired, oneHost } from './lifecycle.js';
import { patchedHost } from './patch.js';
import { hostSpec, lookedUpAgain, type WithNames } from './spec.js';
import { checkNotTaken } from './tasks.js';
import { showHostById } from './views.js';

const poolIdOf = (state: State, name: string): string => lookUp(state.pools, 'pool', { name }).id;

/** Gives a live host a new description. The caller checks that no other host has its keys. */
export function* changeSpec(state: State, host: HostRecord, spec: HostSpec, now: string): Events {
  if (same(host.spec, spec)) return;
  if (host.holding && spec.poolId !== host.spec.poolId) {
    throw failedPrecondition(`${host.name} is held by a claim, so it cannot change pool; release or replace it first`);
  }
  // Its report would be about the old controller.
  if (host.state === 'Bound' && changesController(host, spec)) checkNotTaken(host, undefined, now);
  const version = host.spec.bmc?.credentialsVersion ?? 0;
  if (spec.bmc && (spec.bmc.credentialsVersion ?? 0) < version) {
    throw invalid('bmc.credentialsVersion', `is ${version}, and can only rise`);
  }
  yield { type: 'HostUpdated', data: { hostId: host.id, spec } };
  const reason = isUnguarded(host) && unwipedRiskOfChange(state, host, spec);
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
    yield { type: 'HostRegistered', data: { hostId, spec, quarantineReason: unwipedRiskOf(state, spec, hostId) } };
    return hostId;
  },
  show: showHostById,
};

const update: Rule<Input<'hosts.update'> & WithNames, Host> = {
  about: 'host',
  *decide(state, input, { now }) {
    const host = oneHost(state, input);
    checkNotRetired(host);
    const poolId = input.pool === undefined ? host.spec.poolId : poolIdOf(state, input.pool);
    const spec = hostSpec(patchedHost(host.spec, input), poolId, input.resolved, host.spec.bmc?.resolved);
    checkIdentity(state, spec, host.id, 'update');
    yield* changeSpec(state, host, spec, now);
    return host.id;
  },
  show: showHostById,
};

function* takeOutOfUse({ id: hostId, state, holding, bmcCollides, quarantine }: HostRecord, rival: string): Events {
  // Its holder reads the reason, and may not know of other hosts.
  const reason = `its BMC's name now resolves to the controller of ${holding ? 'another host' : rival}`;
  if (!bmcCollides) yield { type: 'HostMaintenanceStarted', data: { hostId, reason, bmcCollides: true } };
  // A cleaning that has begun, by this name, may be wiping the other machine and not this one.
  if (state !== 'Available' && !quarantine) yield { type: 'HostQuarantined', data: { hostId, reason } };
}

/** The broker's own command, when it has looked a host's names up again. */
const resolved: Rule<{ id: string; resolved: Resolved }, Host> = {
  about: 'host',
  *decide(state, input, { now }) {
    const host = lookUp(state.hosts, 'host', input);
    if (host.state === 'Retired') return host.id;
    const spec = lookedUpAgain(host.spec, input);
    const collision = conflictOf(state, spec, host.id, 'use');
    if (collision) yield* takeOutOfUse(host, String(collision.details.host));
    else yield* changeSpec(state, host, spec, now);
    return host.id;
  },
  show: showHostById,
};

export const registerRules = { 'hosts.register': register, 'hosts.update': update, 'hosts.resolved': resolved };

export const bmcOfHost = (state: State, ref: Ref): HostSpec['bmc'] => lookUp(state.hosts, 'host', ref).spec.bmc;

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
