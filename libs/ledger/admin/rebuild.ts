import type { Head } from '#contracts';
import type { Database } from '../database/connection.js';
import { projections } from '../tables/projections.js';
import { ChainCheck } from '../proof/chain-check.js';
import { compareTables, type TableDifference } from '../proof/compare.js';
import { Replay } from '../proof/replay.js';
import { connect } from '../proof/stored-events.js';
import type { VerifyOptions } from '../proof/verify.js';
import { BEGIN_WITH_LOCK, copyTables } from './replace-tables.js';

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
