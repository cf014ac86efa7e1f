import type { Head } from '#contracts';
import type { Database } from '../database/connection.js';
import type { Projection } from '../tables/projection.js';
import { projections } from '../tables/projections.js';
import { ChainCheck } from '../proof/chain-check.js';
import { compareTables, type TableDifference } from '../proof/compare.js';
import { Replay } from '../proof/replay.js';
import { connect } from '../proof/stored-events.js';
import type { VerifyOptions } from '../proof/verify.js';

/** Writers wait for this lock, so a frozen holder must lose it. */
export const BEGIN_WITH_LOCK = `begin isolation level read committed; set local idle_in_transaction_session_timeout = '30s'`;

/** Makes real tables equal to the replay's. It deletes, since a reader must never see a table truncated. */
export async function copyTables(replay: Replay, copied: readonly Projection[]): Promise<void> {
  const tables = copied.flatMap((projection) => Object.keys(projection.tables));
  const statements = [
    // A table that refers to another is listed after it.
    ...tables.toReversed().map((table) => `delete from ${replay.real(table)}`),
    ...tables.map((table) => `insert into ${replay.real(table)} select * from ${table}`),
  ];
  await replay.client.query(statements.join(';'));
}

/**
 * Remakes the read tables from the events, and replaces those that differ in one transaction.
 * Writers wait for that last step only. A broken chain is refused, and nothing changes.
 */
export async function rebuildLedger(
  database: Database,
  options: VerifyOptions = {},
): Promise<{ head: Head; repaired: TableDifference[] }> {
  const chain = new ChainCheck(options);
  const client = await connect(database);
  try {
    const replay = await Replay.begin(client, { ...options, chain });
    const repaired = await compareTables(replay);
    const damaged = projections.filter(({ tables }) => repaired.some(({ table }) => table in tables));
    if (damaged.length > 0) {
      await replay.approachHead();
      await client.query(BEGIN_WITH_LOCK);
      await replay.reachHead('for update');
      await copyTables(replay, damaged);
      await client.query('update saved set position = least(position, (select position from head)); commit');
    }
    return { head: chain.head, repaired };
  } finally {
    await client.end();
  }
}
