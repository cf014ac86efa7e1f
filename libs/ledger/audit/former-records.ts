import { sql } from 'kysely';
import { portsLike } from './bearers.js';
import { addressKeys } from '../tables/host-history.js';
import type { DescriptionRow } from '../tables/history-rows.js';
import { rowsOf, type AuditContext } from './context.js';

/** A retired record of the same machine, and the position from which the host has had one of its addresses. */
interface FormerRecord {
  id: string;
  since: number;
}

/** The keys from `low` up to `high`, which is not one of them. */
interface Range {
  low: string;
  high: string;
}

interface Row {
  heir: string;
  former: string;
  retired_at: number;
  ranges: Range[];
  descriptions: Pick<DescriptionRow, 'position' | 'machine' | 'retired'>[];
}

/** The keys that can mean the same machine. An address that names no system can mean any of its controller. */
function rangesOf(key: string): Range[] {
  const exactly = (low: string): Range => ({ low, high: `${low} ` });
  const [kind, controller, port = '', path] = key.split(' ');
  if (kind !== 'bmc') return [exactly(key)];
  return portsLike(port).flatMap((one) => {
    const start = `bmc ${controller} ${one}`;
    return path === undefined ? { low: start, high: `${start}!` } : [exactly(start), exactly(`${start} ${path}`)];
  });
}

/** For each host, the records that were retired with a MAC or a BMC that it got afterwards. */
export async function formerRecords(context: AuditContext): Promise<Record<string, FormerRecord[]>> {
  const given = await rowsOf(
    context,
    sql<{ key: string; host_id: string; position: number }>`
      select key, host_id, position from former_keys join host_descriptions using (host_id, position) where retired`,
  );
  const sought = given.flatMap(({ key, ...former }) => rangesOf(key).map((range) => ({ ...former, ...range })));
  const rows = await rowsOf(
    context,
    sql<Row>`
      select heir.host_id as heir, former.host_id as former, former.position as retired_at,
        json_agg(json_build_object('low', low, 'high', high)) as ranges, (
          select json_agg(json_build_object('position', position, 'machine', machine, 'retired', retired) order by position)
          from host_descriptions where host_id = heir.host_id
        ) as descriptions
      from json_to_recordset(${JSON.stringify(sought)}) former (host_id uuid, position bigint, low text, high text),
      lateral (
        select host_id from host_keys where key >= low and key < high and holder = host_id::text
        union select host_id from former_keys where key >= low and key < high
      ) heir
      where heir.host_id <> former.host_id group by 1, 2, 3`,
  );
  const records: Record<string, FormerRecord[]> = {};
  for (const { heir, former, retired_at, ranges, descriptions } of rows) {
    const has = descriptions.map(
      ({ machine, retired }) =>
        !retired && addressKeys(machine, heir).some((key) => ranges.some(({ low, high }) => key >= low && key < high)),
    );
    const first = descriptions.find(({ position }, index) => position > retired_at && has[index] && !has[index - 1]);
    if (first) (records[heir] ??= []).push({ id: former, since: first.position });
  }
  return records;
}
