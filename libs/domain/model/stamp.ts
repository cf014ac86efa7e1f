import type { EventData, EventType } from '#contracts';
import { copyOf } from './copies.js';
import type { AnyRecord } from './records.js';
import type { State } from './state.js';

/** Where and when an event stands in the ledger, and who caused it. */
export interface Stamp {
  position: number;
  at: string;
  actor: string;
}

export type Evolvers = { [K in EventType]: (state: State, data: EventData<K>, stamp: Stamp) => void };

export const created = (
  id: string,
  { position, at }: Stamp,
): { id: string; version: number; position: number; createdAt: string } => ({
  id,
  version: 1,
  position,
  createdAt: at,
});

/** The record with changes, at the same version: a caller's `ifVersion` still holds. */
export function updated<R extends AnyRecord>(record: R, { position }: Stamp, changes?: Partial<R>): R {
  const next = Object.assign(copyOf(record), changes);
  next.position = position;
  return next;
}

/** The record with changes, one version on. */
export function withNewVersion<R extends AnyRecord>(record: R, stamp: Stamp, changes: Partial<R>): R {
  const next = updated(record, stamp, changes);
  next.version += 1;
  return next;
}

/** Tells the agents of these clusters, and no others, to read their setup again. */
export function setupChanged(state: State, stamp: Stamp, places: Iterable<{ clusterId: string } | undefined>): void {
  for (const place of places) {
    const cluster = state.clusters.get(place?.clusterId);
    if (cluster && cluster.setupPosition !== stamp.position) state.put({ ...cluster, setupPosition: stamp.position });
  }
}
