import { limits, Place } from '#contracts';
import type { ClusterRecord } from '../model/records.js';
import { State } from '../model/state.js';
import { matchesOf } from './matches.js';

export const dayOf = (time: string): string => time.slice(0, 10);

/** How often the namespace's foreign hosts have changed today. */
export function changesOf({ foreignChanges }: ClusterRecord, namespace: string, now: string): number {
  return (foreignChanges?.day === dayOf(now) && foreignChanges.counts.find(([one]) => one === namespace)?.[1]) || 0;
}

export const isOutOfChanges = (state: State, { clusterId, namespace }: Place, now: string): boolean =>
  changesOf(state.clusters.of(clusterId), namespace, now) >= limits.foreignChanges;

/** The limit that keeps a namespace from adding a foreign host, in words. */
export function limitReached(state: State, place: Place, now: string): string | undefined {
  if (matchesOf(state).counts.get(place.clusterId, place.namespace) >= limits.foreignHosts)
    return `has ${limits.foreignHosts} BareMetalHosts that the ledger did not place, which is the limit`;
  if (!isOutOfChanges(state, place, now)) return undefined;
  return `has changed such BareMetalHosts ${limits.foreignChanges} times today, which is the limit`;
}
