import { sql } from 'kysely';
import { areOtherMachines, macsOf, withoutNetwork } from '#domain';
import { portsLike } from './bearers.js';
import { addressKeys } from '../tables/host-history.js';
import type { DescriptionRow, Machine } from '../tables/history-rows.js';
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
  machine: Machine;
  matches: (Range & { key: string })[];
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

const isIn = (key: string, { low, high }: Range): boolean => key >= low && key < high;
const controllerOf = (key: string): string | undefined => key.split(' ')[1];

/** Where in an index to look for a range: under the address itself, and under it in each network. */
function scansOf(key: string, range: Range): Range[] {
  const controller = `bmc ${controllerOf(withoutNetwork(key))}`;
  return key.startsWith('bmc ') ? [range, { low: `${controller}@`, high: `${controller}A` }] : [range];
}

/** The same address in another network is taken for the same machine, unless their MACs say otherwise. */
function isSameMachine({ heir, machine: former, matches }: Row, machine: Machine): boolean {
  const isOther = areOtherMachines(macsOf(former), macsOf(machine));
  return addressKeys(machine, heir).some((key) =>
    matches.some(
      (match) => isIn(withoutNetwork(key), match) && (!isOther || controllerOf(key) === controllerOf(match.key)),
    ),
  );
}

/** For each host, the records that were retired with a MAC or a BMC that it got afterwards. */
export async function formerRecords(context: AuditContext): Promise<Record<string, FormerRecord[]>> {
  const given = await rowsOf(
    context,
    sql<{ key: string; host_id: string; position: number }>`
      select key, host_id, position from former_keys join host_descriptions using (host_id, position) where retired`,
  );
  const sought = given.flatMap((former) =>
    rangesOf(withoutNetwork(former.key)).flatMap((range) =>
      scansOf(former.key, range).map(({ low, high }) => ({ ...former, ...range, scan_low: low, scan_high: high })),
    ),
  );
  const rows = await rowsOf(
    context,
    sql<Row>`
      select heir.host_id as heir, former.host_id as former, former.position as retired_at,
        (select machine from host_descriptions where host_id = former.host_id and position = former.position),
        json_agg(json_build_object('key', former.key, 'low', low, 'high', high)) as matches, (
          select json_agg(json_build_object('position', position, 'machine', machine, 'retired', retired) order by position)
          from host_descriptions where host_id = heir.host_id
        ) as descriptions
      from json_to_recordset(${JSON.stringify(sought)})
        former (key text, host_id uuid, position bigint, low text, high text, scan_low text, scan_high text),
      lateral (
        select host_id, key from host_keys where key >= scan_low and key < scan_high and holder = host_id::text
        union select host_id, key from former_keys where key >= scan_low and key < scan_high
      ) heir,
      regexp_replace(heir.key, '^(bmc [^ @]+)@[^ ]+', '\\1') bare
      where heir.host_id <> former.host_id and bare collate "C" >= low and bare collate "C" < high group by 1, 2, 3`,
  );
  const records: Record<string, FormerRecord[]> = {};
  for (const row of rows) {
    const { heir, former, retired_at, descriptions } = row;
    const has = descriptions.map(({ machine, retired }) => !retired && isSameMachine(row, machine));
    const first = descriptions.find(({ position }, index) => position > retired_at && has[index] && !has[index - 1]);
    if (first) (records[heir] ??= []).push({ id: former, since: first.position });
  }
  return records;
}
