import { sql } from 'kysely';
import { addressKeys } from './host-tables.js';
import type { DescriptionRow } from './schema.js';
import { rowsOf, type Scope } from './scope.js';

/** A retired record of the same machine, and the position from which the host has had one of its addresses. */
interface FormerRecord {
  id: string;
  since: number;
}

interface Row {
  heir: string;
  former: string;
  keys: string[];
  descriptions: Pick<DescriptionRow, 'position' | 'machine'>[];
}

/** For each host, the records that were retired with one of its MACs or its BMC before it was registered. */
export async function formerRecords(scope: Scope): Promise<Record<string, FormerRecord[]>> {
  const rows = await rowsOf(
    scope,
    sql<Row>`
      select heir.host_id as heir, former.host_id as former, array_agg(former.key) as keys, (
        select json_agg(json_build_object('position', position, 'machine', machine) order by position)
        from host_descriptions where host_id = heir.host_id
      ) as descriptions
      from former_keys former
      join host_descriptions retiring on (retiring.host_id, retiring.position) = (former.host_id, former.position),
      lateral (
        select host_id from host_keys where key = former.key
        union select host_id from former_keys where key = former.key
      ) heir
      where retiring.retired
        and former.position < (select min(position) from host_descriptions where host_id = heir.host_id)
      group by 1, 2`,
  );
  const records: Record<string, FormerRecord[]> = {};
  for (const { heir, former, keys, descriptions } of rows) {
    const first = descriptions.find(({ machine }) => addressKeys(machine, heir).some((key) => keys.includes(key)));
    if (first) (records[heir] ??= []).push({ id: former, since: first.position });
  }
  return records;
}
