import type { Replay } from '../proof/replay.js';
import type { Projection } from '../tables/projection.js';
import { projections } from '../tables/projections.js';

const tablesOf = (chosen: readonly Projection[]): string[] => chosen.flatMap(({ tables }) => Object.keys(tables));

/** Writers wait for this lock, so a frozen holder must lose it. */
export const BEGIN_WITH_LOCK = `begin isolation level read committed; set local idle_in_transaction_session_timeout = '30s'`;

/** Makes real tables equal to the replay's. It deletes, since a reader must never see a table truncated. */
export async function copyTables(replay: Replay, copied: readonly Projection[]): Promise<void> {
  const tables = tablesOf(copied);
  const statements = [
    // A table that refers to another is listed after it.
    ...tables.toReversed().map((table) => `delete from ${replay.real(table)}`),
    ...tables.map((table) => `insert into ${replay.real(table)} select * from ${table}`),
  ];
  await replay.client.query(statements.join(';'));
}

/** Copies every read table from a replay that has projected all events up to `position`. */
export async function replaceReadTables(replay: Replay, position: number): Promise<void> {
  await replay.client.query('update saved set position = $1', [position]);
  await copyTables(replay, projections);
}

/** Gives the planner statistics at once, for tables whose rows are all new. */
export async function analyzeTables(replay: Replay, ...alsoTables: string[]): Promise<void> {
  const tables = [...alsoTables, ...tablesOf(projections)];
  await replay.client.query(`analyze ${tables.map((table) => replay.real(table)).join(', ')}`);
}
