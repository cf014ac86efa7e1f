import { holdings } from './holdings.js';
import { formerKeys, hostDescriptions, hostSerials, hostStates } from './host-history.js';
import { claimMoves } from './claim-moves.js';
import type { Statement } from '../database/statement.js';
import { bindings } from './bindings.js';
import { identity } from './identity.js';
import { links } from './links.js';
import { type Entry, type Projection, type Written, writtenOf } from './projection.js';
import { endedRecords, records, releasedClaims } from './records.js';

/**
 * Written in the events' transaction: the database's own guards, and `former_keys`, so that a key is never in neither
 * table. They are given only the changes to hosts.
 */
export const synchronous: readonly Projection[] = [identity, bindings, formerKeys];

/** These stand at `saved.position`. Read them through `Ledger.readHistory`, which brings them up to date first. */
export const asynchronous: readonly Projection[] = [
  records,
  releasedClaims,
  endedRecords,
  links,
  holdings,
  hostDescriptions,
  hostSerials,
  hostStates,
  claimMoves,
];

export const projections: readonly Projection[] = [...synchronous, ...asynchronous];

export function* project(chosen: readonly Projection[], written: Written): Generator<Statement> {
  for (const projection of chosen) yield* projection.statements(written);
}

export const projectSynchronous = (entries: readonly Entry[]): Generator<Statement> =>
  project(synchronous, writtenOf(entries, 'host'));
