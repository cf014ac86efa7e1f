import { type RawBuilder, sql } from 'kysely';
import { forbidden, Id, invalid } from '#contracts';
import { normalizeMac, parseBmcAddress } from '#domain';
import { addressKeys } from './host-tables.js';
import type { DescriptionRow } from './schema.js';
import { rowsOf, type Scope } from './scope.js';

export interface MachineRef {
  host?: string;
  mac?: string;
  bmc?: string;
}

/** A stretch of history in which a host answered to what was asked for. */
export interface Bearing {
  from: DescriptionRow;
  /** Its last description in that stretch. */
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

/** The less an address says, the more it finds. Drivers and networks do not count: it should find all it could mean. */
function bmcMatcher(address: string): { host: string; means: (key: string) => boolean } {
  const asked = parseBmcAddress(address, 'bmc');
  const isBare = !address.includes('://') && !/^\s*(\[.*\]|[^:]*):\d+\s*$/.test(address);
  return {
    host: asked.host,
    means(key) {
      const [kind, controller = '', port = '', path] = key.split(' ');
      if (kind !== 'bmc' || controller.split('@')[0] !== asked.host) return false;
      return (isBare || portsLike(asked.port).includes(port)) && (asked.system ?? path) === (path ?? asked.system);
    },
  };
}

async function byKey(scope: Scope, where: RawBuilder<unknown>, means: (key: string) => boolean): Promise<Search> {
  const rows = await rowsOf(
    scope,
    sql<{ key: string; host_id: string }>`
      select key, host_id from host_keys where (${where}) and holder = host_id::text
      union select key, host_id from former_keys where ${where}`,
  );
  return {
    hostIds: rows.filter(({ key }) => means(key)).map(({ host_id }) => host_id),
    matches: ({ retired, machine, host_id }) => !retired && addressKeys(machine, host_id).some(means),
  };
}

async function searchFor(scope: Scope, { host, mac, bmc }: MachineRef): Promise<Search> {
  if (mac !== undefined) {
    const wanted = `mac ${normalizeMac(mac, 'mac')}`;
    return byKey(scope, sql`key = ${wanted}`, (key) => key === wanted);
  }
  if (bmc !== undefined) {
    if (scope.ownTenantId) throw forbidden('a tenant may not ask by BMC address; ask by name, id or MAC');
    const { host: controller, means } = bmcMatcher(bmc);
    const startsWith = (next: string, beyond: string): RawBuilder<unknown> =>
      sql`key > ${`bmc ${controller}${next}`} and key < ${`bmc ${controller}${beyond}`}`;
    return byKey(scope, sql`${startsWith(' ', '!')} or ${startsWith('@', 'A')}`, means);
  }
  if (Id.safeParse(host).success && scope.state.hosts.get(host)) return { hostIds: [host!], matches: () => true };
  const rows = await rowsOf(
    scope,
    sql<{ host_id: string }>`select distinct host_id from host_descriptions where name = ${host}`,
  );
  return { hostIds: rows.map(({ host_id }) => host_id), matches: ({ retired, name }) => !retired && name === host };
}

export function namesMachine({ host, mac, bmc }: MachineRef): boolean {
  const given = [host, mac, bmc].filter((one) => one !== undefined).length;
  if (given > 1) throw invalid(bmc === undefined ? 'mac' : 'bmc', 'give only one of host, mac and bmc');
  return given === 1;
}

/** Every host that has ever answered to a name, id or address, and when; the earliest first. */
export async function bearingsOf(scope: Scope, ref: MachineRef): Promise<Bearing[]> {
  const { hostIds, matches } = await searchFor(scope, ref);
  const descriptions = await rowsOf(
    scope,
    sql<DescriptionRow>`select * from host_descriptions
      where host_id = any(${hostIds}::uuid[]) and position <= ${scope.head} order by position`,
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
