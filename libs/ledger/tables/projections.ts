import { holdings } from '../audit/holdings-table.js';
import { hostDescriptions, hostStates } from '../audit/host-tables.js';
import { claimMoves } from '../audit/moves-table.js';
import type { Statement } from '../database/statement.js';
import { bindings } from './bindings.js';
import { identity } from './identity.js';
import { links } from './links.js';
import { type Entry, type Projection, type Written, writtenOf } from './projection.js';
import { records, releasedClaims } from './records.js';

export const projections: readonly Projection[] = [
  identity,
  bindings,
  records,
  releasedClaims,
  links,
  holdings,
  hostDescriptions,
  hostStates,
  claimMoves,
];

export function* project(entries: readonly Entry[]): Generator<Statement> {
  const written = writtenOf(entries);
  for (const projection of projections) yield* projection.statements(written);
}

/** What the writer does in every batch. It saves `records` when they are due. */
export function* projectAllButRecords(written: Written): Generator<Statement> {
  for (const projection of projections) if (projection !== records) yield* projection.statements(written);
}
