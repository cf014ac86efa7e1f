import { holdings } from '../audit/holdings-table.js';
import { formerKeys, hostDescriptions, hostStates } from '../audit/host-tables.js';
import { claimMoves } from '../audit/moves-table.js';
import type { Statement } from '../database/statement.js';
import { bindings } from './bindings.js';
import { identity } from './identity.js';
import { links } from './links.js';
import type { Projection, Written } from './projection.js';
import { records, releasedClaims } from './records.js';

/** Written with the events: the database's own guards, and the table that an address enters as it leaves those. */
export const immediate: readonly Projection[] = [identity, bindings, formerKeys];

/** These stand at `saved.position`. Read them through `Ledger.readHistory`, which brings them up to date first. */
export const deferred: readonly Projection[] = [
  records,
  releasedClaims,
  links,
  holdings,
  hostDescriptions,
  hostStates,
  claimMoves,
];

export const projections: readonly Projection[] = [...immediate, ...deferred];

export function* project(chosen: readonly Projection[], written: Written): Generator<Statement> {
  for (const projection of chosen) yield* projection.statements(written);
}
