import type { ClaimHost, DrivenHost, Place, ShownClaim, Survey } from '#contracts';
import { groupBy } from '../collections/group-by.js';
import type { State } from '../model/state.js';
import { type HoldChanges, holdChangesOf } from './during-hold.js';

export interface ObservedHost extends ClaimHost {
  /** Its BareMetalHost. */
  driven?: DrivenHost;
  /** The claim has given it up. */
  releasing: boolean;
  /** Only the labels of a BareMetalHost put it in the claim. A tenant can edit those, whereas a status is the agent's. */
  isOnlyLabelled?: true;
}

/** One claim, as the cluster that is its home shows it. */
export interface ObservedClaim {
  shown: ShownClaim;
  place: Place;
  hosts: ObservedHost[];
  duringHold: HoldChanges;
}

export function observedIn(state: State, clusterId: string, { claims, hosts }: Survey): ObservedClaim[] {
  const drivenOf = groupBy(hosts, ({ namespace, claimId }) => [`${namespace} ${claimId}`]);
  return claims.map((shown) => {
    const seen = new Map(shown.hosts.map((host): [string, ObservedHost] => [host.id, { ...host, releasing: false }]));
    for (const driven of drivenOf.get(`${shown.namespace} ${shown.id}`) ?? []) {
      const { id, name, bootMACAddress, inert } = driven;
      const host = seen.get(id);
      if (host) host.driven = driven;
      else if (!inert) seen.set(id, { id, name, bootMACAddress, driven, releasing: true, isOnlyLabelled: true });
    }
    const duringHold = holdChangesOf(state, state.claims.get(shown.id));
    return { shown, place: { clusterId, namespace: shown.namespace }, hosts: [...seen.values()], duringHold };
  });
}

/** A claim that was waiting may have changed its pool in the lost time. Only the hosts in its status prove that. */
export function poolOfObserved(state: State, { shown }: ObservedClaim): string | undefined {
  const claim = state.claims.get(shown.id);
  const named = state.pools.withKey(shown.pool ?? '')?.id;
  if (!claim) return named;
  const hasChanged =
    claim.phase === 'Pending' &&
    state.tenants.of(claim.tenantId).spec.pools.some(({ poolId }) => poolId === named) &&
    shown.hosts.some(({ id }) => state.hosts.get(id)?.spec.poolId === named);
  return hasChanged ? named : claim.poolId;
}

/** Nothing but a label or a spec, which are the tenant's, says which pool the claim's hosts are in. */
export const isPoolOnlyLabelled = (state: State, { shown, hosts }: ObservedClaim): boolean =>
  !state.claims.get(shown.id) && !hosts.some(({ id, isOnlyLabelled }) => !isOnlyLabelled && state.hosts.get(id));

/** Why a host cannot be taken into the claim on the word of labels alone. `inStatus` are the hosts that agents show. */
export function doubtOfLabels(
  state: State,
  observed: ObservedClaim,
  hostId: string,
  inStatus: ReadonlySet<string>,
): string | undefined {
  const host = state.hosts.get(hostId);
  if (!host) return 'the ledger has no such host';
  const isOwn = host.holding?.claimId === observed.shown.id;
  if (inStatus.has(hostId) || (host.holding && !isOwn)) return 'another claim holds that host';
  if (isOwn) return undefined;
  if (host.spec.poolId !== poolOfObserved(state, observed))
    return `that host is in pool ${state.pools.of(host.spec.poolId).name}`;
  // A binding would end its quarantine, or its wait for a wipe.
  return host.state === 'Available' ? undefined : `that host is ${host.state}`;
}

/** The claim's hosts once what was done during the hold is done to them too. A host that is in use is never chosen. */
export function hostsAfterHold(state: State, { shown, hosts, duringHold }: ObservedClaim): ObservedHost[] {
  const { givenUpIds, isCountLowered, request } = duringHold;
  const isHeld = ({ id }: ObservedHost): boolean => state.hosts.get(id)?.holding?.claimId === shown.id;
  const staying = hosts.filter(({ id, releasing }) => !releasing && !givenUpIds.has(id));
  const idle = staying.filter(({ inUse }) => !inUse).reverse();
  const excess = isCountLowered ? Math.max(0, staying.length - (request.count ?? Infinity)) : 0;
  const extra = new Set([...idle.filter((host) => !isHeld(host)), ...idle.filter(isHeld)].slice(0, excess));
  return hosts
    .filter((host) => isHeld(host) || !givenUpIds.has(host.id))
    .map((host) => (extra.has(host) || givenUpIds.has(host.id) ? { ...host, releasing: true } : host));
}
