import { type RawBuilder, sql } from 'kysely';
import { type Bearer, forbidden, Id, invalid, withSlashes } from '#contracts';
import { normalizeMac, parseBmcAddress } from '#domain';
import { addressKeys, serialKey, serialKeys } from '../tables/host-history.js';
import type { DescriptionRow } from '../tables/history-rows.js';
import { rowsOf, type AuditContext } from './context.js';

export interface MachineRef {
  host?: string;
  mac?: string;
  bmc?: string;
  serial?: string;
}

/** A period in which a host had the name, id, address or serial that was asked for. */
export interface Bearing {
  from: DescriptionRow;
  /** Its last description in that period. */
  last: DescriptionRow;
  until?: DescriptionRow;
}

interface Search {
  hostIds: string[];
  matches: (description: DescriptionRow) => boolean;
}

const USUAL_PORTS = ['623', 'web'];

/** One controller speaks IPMI and Redfish, each on its usual port. */
export const portsLike = (port: string): string[] => (USUAL_PORTS.includes(port) ? USUAL_PORTS : [port]);

/** A part that the address leaves out matches anything. Drivers and networks are ignored, to find every host it could mean. */
function bmcMatcher(address: string): { host: string; means: (key: string) => boolean } {
  const asked = parseBmcAddress(address, 'bmc');
  const isBare = !withSlashes(address.trim()).includes('://') && !/^\s*(\[.*\]|[^:]*):\d+\s*$/.test(address);
  return {
    host: asked.host,
    means(key) {
      const [kind, controller = '', port = '', path] = key.split(' ');
      if (kind !== 'bmc' || controller.split('@')[0] !== asked.host) return false;
      return (isBare || portsLike(asked.port).includes(port)) && (asked.system ?? path) === (path ?? asked.system);
    },
  };
}

async function byKey(
  context: AuditContext,
  where: RawBuilder<unknown>,
  means: (key: string) => boolean,
): Promise<Search> {
  const rows = await rowsOf(
    context,
    sql<{ key: string; host_id: string }>`
      select key, host_id from host_keys where (${where}) and holder = host_id::text
      union select key, host_id from former_keys where ${where}`,
  );
  return {
    hostIds: rows.filter(({ key }) => means(key)).map(({ host_id }) => host_id),
    matches: ({ retired, machine, host_id }) => !retired && addressKeys(machine, host_id).some(means),
  };
}

async function searchFor(context: AuditContext, { host, mac, bmc, serial }: MachineRef): Promise<Search> {
  if (serial !== undefined) {
    const key = serialKey(serial);
    const rows = await rowsOf(context, sql<{ host_id: string }>`select host_id from host_serials where key = ${key}`);
    return {
      hostIds: rows.map(({ host_id }) => host_id),
      matches: ({ retired, machine }) => !retired && serialKeys(machine).includes(key),
    };
  }
  if (mac !== undefined) {
    const wanted = `mac ${normalizeMac(mac, 'mac')}`;
    return byKey(context, sql`key = ${wanted}`, (key) => key === wanted);
  }
  if (bmc !== undefined) {
    if (context.ownTenantId) throw forbidden('a tenant may not ask by BMC address; ask by name, id or MAC');
    const { host: controller, means } = bmcMatcher(bmc);
    const startsWith = (next: string, beyond: string): RawBuilder<unknown> =>
      sql`key > ${`bmc ${controller}${next}`} and key < ${`bmc ${controller}${beyond}`}`;
    return byKey(context, sql`${startsWith(' ', '!')} or ${startsWith('@', 'A')}`, means);
  }
  if (Id.safeParse(host).success && context.state.hosts.get(host)) return { hostIds: [host!], matches: () => true };
  const rows = await rowsOf(
    context,
    sql<{ host_id: string }>`select distinct host_id from host_descriptions where name = ${host}`,
  );
  return { hostIds: rows.map(({ host_id }) => host_id), matches: ({ retired, name }) => !retired && name === host };
}

export function namesMachine(ref: MachineRef): boolean {
  const [first, second] = (['host', 'mac', 'bmc', 'serial'] as const).filter((field) => ref[field] !== undefined);
  if (second) throw invalid(second, 'give only one of host, mac, bmc and serial');
  return first !== undefined;
}

export const bearerOf = ({ from, last, until }: Bearing): Bearer => ({
  hostId: from.host_id,
  host: last.name,
  from: from.at,
  until: until?.at,
});

/** Every host that has ever had a name, id or address, and when; the earliest first. */
export async function bearingsOf(context: AuditContext, ref: MachineRef): Promise<Bearing[]> {
  const { hostIds, matches } = await searchFor(context, ref);
  const descriptions = await rowsOf(
    context,
    sql<DescriptionRow>`select * from host_descriptions
      where host_id = any(${hostIds}::uuid[]) and position <= ${context.head} order by position`,
  );
  const bearings: Bearing[] = [];
  const open = new Map<string, Bearing>();
  for (const description of descriptions) {
    const bearing = open.get(description.host_id);
    if (!matches(description)) {
      if (bearing) bearing.until = description;
      open.delete(description.host_id);
    } else if (bearing) {
      bearing.last = description;
    } else {
      const begun = { from: description, last: description };
      open.set(description.host_id, begun);
      bearings.push(begun);
    }
  }
  return bearings;
}

/** A subquery for a host's description as of a position. */
export const describedAt = (hostId: RawBuilder<unknown>, position: RawBuilder<unknown>): RawBuilder<unknown> =>
  sql`(select * from host_descriptions described where described.host_id = ${hostId}
    and described.position <= ${position} order by described.position desc limit 1)`;
