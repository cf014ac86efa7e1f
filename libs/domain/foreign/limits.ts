import { limits, Place } from '#contracts';
import type { ClusterRecord } from '../model/records.js';
import { State } from '../model/state.js';
import { matchesOf } from './matches.js';

export const dayOf = (time: string): string => time.slice(0, 10);

/** How often the namespace's foreign hosts have changed today. */
export function changesOf({ foreignChanges }: ClusterRecord, namespace: string, now: string): number {
  return (foreignChanges?.day === dayOf(now) && foreignChanges.counts.find(([one]) => one === namespace)?.[1]) || 0;
}

/** The limit of the whole cluster that stops a namespace, in words. One that an admin gave to a tenant has only its own. */
export function clusterLimitReached(state: State, place: Place, now: string): string | undefined {
  if (state.ownerOf(place)) return undefined;
  if (isOneTooMany(state, place, now))
    return `is in a cluster where ${limits.foreignNamespaces} others have changed such BareMetalHosts today, which is the limit`;
  if (matchesOf(state).counts.sum(place.clusterId) < limits.clusterForeignHosts) return undefined;
  return `is in a cluster with ${limits.clusterForeignHosts} BareMetalHosts that the ledger did not place, which is the limit`;
}

function isOneTooMany(state: State, place: Place, now: string): boolean {
  const cluster = state.clusters.of(place.clusterId);
  const today = cluster.foreignChanges?.day === dayOf(now) ? cluster.foreignChanges.counts.length : 0;
  return today >= limits.foreignNamespaces && !state.ownerOf(place) && changesOf(cluster, place.namespace, now) === 0;
}

export const isOutOfChanges = (state: State, place: Place, now: string): boolean =>
  changesOf(state.clusters.of(place.clusterId), place.namespace, now) >= limits.foreignChanges ||
  isOneTooMany(state, place, now);

/** The limit that keeps a namespace from adding a foreign host, in words. */
export function limitReached(state: State, place: Place, now: string): string | undefined {
  if (matchesOf(state).counts.get(place.clusterId, place.namespace) >= limits.foreignHosts)
    return `has ${limits.foreignHosts} BareMetalHosts that the ledger did not place, which is the limit`;
  const ofCluster = clusterLimitReached(state, place, now);
  if (ofCluster || !isOutOfChanges(state, place, now)) return ofCluster;
  return `has changed such BareMetalHosts ${limits.foreignChanges} times today, which is the limit`;
}
