import { projections } from '../tables/projections.js';
import { BrokenLedgerError } from './chain-check.js';
import { BY_KEY, type Replay } from './replay.js';

/** How a read table differs from what the events give. A changed row counts once on each side. */
export interface TableDifference {
  table: string;
  missing: number;
  unexpected: number;
  /** The earliest event that one of those rows names. */
  position?: number;
  /** The start of one of them. */
  example: string;
}

async function differenceOf(replay: Replay, table: string, columns: string): Promise<TableDifference | undefined> {
  const { fields } = await replay.client.query(`select ${columns} from ${table} limit 0`);
  const names = fields.map(({ name }) => `"${name}"`).join(', ');
  const { rows } = await replay.client.query<Omit<TableDifference, 'table'>>(`
    select (sum(greatest(-surplus, 0)) over ())::bigint as missing,
      (sum(greatest(surplus, 0)) over ())::bigint as unexpected,
      substring(coalesce(row->>'position', row->>'from_position', row->'body'->>'position') from '^\\d{1,15}$')::bigint
        as position,
      left(row::text, 240) as example
    from (
      select to_jsonb(differing) - 'surplus' as row, surplus from (
        select ${names}, sum(side) as surplus from (
          select ${columns}, 1 as side from ${replay.real(table)} union all select ${columns}, -1 from ${table}
        ) sides group by ${names} having sum(side) <> 0
      ) differing
    ) found order by position, surplus desc limit 1`);
  return rows[0] && { table, ...rows[0], position: rows[0].position ?? undefined };
}

/** Replays the whole ledger, and compares every read table with the result as of one moment. Writers do not wait. */
export async function compareTables(replay: Replay): Promise<TableDifference[]> {
  const { client } = replay;
  await replay.approachHead();
  await client.query('begin isolation level repeatable read');
  const head = await replay.reachHead();
  await client.query(BY_KEY.map((setting) => `set local ${setting} = on`).join(';'));
  // Pages are read by position, which would step over a second row there if somebody had dropped the primary key.
  const { rows } = await client.query<{ position: number }>(
    `select position from ${replay.real('events')} group by position having count(*) > 1 order by position limit 1`,
  );
  if (rows[0]) throw new BrokenLedgerError(rows[0].position, 'two events have that position, so one was inserted');
  const differences: TableDifference[] = [];
  for (const [table, columns] of projections.flatMap(({ tables }) => Object.entries(tables))) {
    const difference = await differenceOf(replay, table, columns);
    if (difference) differences.push(difference);
  }
  if (head.saved_position > head.position && !differences.some(({ table }) => table === 'records')) {
    const example = `it is said to stand at ${head.saved_position}, beyond the last event`;
    differences.push({ table: 'records', missing: 0, unexpected: 0, example });
  }
  await client.query('commit');
  return differences;
}
