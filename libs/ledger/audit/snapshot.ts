import { type RawBuilder, sql } from 'kysely';
import type { HostCount, HostState, Input, Output, PastHost } from '#contracts';
import { DEFAULT_PAGE_ITEMS, pageOf } from '#domain';
import { NAME, NUMBER, pageWords, UUID } from '../queries/page-words.js';
import { utc } from '../queries/times.js';
import { PastClaims } from './past-claims.js';
import type { DescriptionRow } from './schema.js';
import { idsOf, isAmong, nameOf, rowsOf, type Scope } from './scope.js';
import { momentOf } from './window.js';

interface Row extends DescriptionRow {
  state: HostState;
  maintenance: boolean;
  claim_id: string | null;
  tenant_id: string | null;
}

/** Each host's last description, holding and change of state. Of the last two, the later says what state it was in. */
const hostsAt = (position: number): RawBuilder<Row> => sql`
  select d.*, coalesce(s.maintenance, false) as maintenance,
    case when h.held then h.claim_id end as claim_id, case when h.held then h.tenant_id end as tenant_id,
    case
      when h.held then case when h.releasing_position <= ${position} then 'Releasing' else 'Bound' end
      when h.until_position > coalesce(s.position, 0) then h.state_after
      else coalesce(s.state, 'Available')
    end as state
  from host_descriptions d
  left join lateral (
    select *, until_position is null or until_position > ${position} as held from holdings
    where host_id = d.host_id and from_position <= ${position} order by from_position desc limit 1
  ) h on true
  left join lateral (
    select * from host_states where host_id = d.host_id and position <= ${position} order by position desc limit 1
  ) s on true
  where d.position <= ${position} and not d.retired and not exists (
    select from host_descriptions
    where host_id = d.host_id and position > d.position and position <= ${position}
  )`;

async function totalsOf(scope: Scope, hosts: RawBuilder<Row>): Promise<HostCount[]> {
  const rows = await rowsOf(
    scope,
    sql<Pick<Row, 'pool_id' | 'state' | 'tenant_id'> & { count: number }>`
      select pool_id, state, tenant_id, count(*) from (${hosts}) host group by 1, 2, 3`,
  );
  const keyOf = ({ pool, state, tenant = '' }: HostCount): string => `${pool} ${state} ${tenant}`;
  return rows
    .map(({ pool_id, state, tenant_id, count }) => ({
      pool: nameOf(scope, pool_id),
      state,
      tenant: tenant_id ? nameOf(scope, tenant_id) : undefined,
      count,
    }))
    .sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
}

async function timeOf(scope: Scope, { at, position }: Input<'audit.snapshot'>): Promise<string> {
  if (position === undefined) return at !== undefined && utc(at) < scope.now ? utc(at) : scope.now;
  const event = await scope.db.selectFrom('events').select('at').where('position', '=', position).executeTakeFirst();
  return event?.at ?? new Date(0).toISOString();
}

const showHost = (scope: Scope, claims: PastClaims, row: Row): PastHost => ({
  id: row.host_id,
  name: row.name,
  pool: nameOf(scope, row.pool_id),
  state: row.state,
  maintenance: row.maintenance,
  labels: row.labels,
  bootMACAddress: row.machine.bootMACAddress,
  bmcAddress: scope.ownTenantId ? undefined : row.machine.bmc?.address,
  claim:
    row.claim_id && row.tenant_id
      ? { id: row.claim_id, name: claims.nameOf(row.claim_id), tenant: nameOf(scope, row.tenant_id) }
      : undefined,
});

export async function snapshot(scope: Scope, input: Input<'audit.snapshot'>): Promise<Output<'audit.snapshot'>> {
  const { limit = DEFAULT_PAGE_ITEMS } = input;
  // The key carries the position, so that all pages of "now" show one moment.
  const [kept, name = '', hostId = null] = pageWords(input.page, NUMBER, NAME, UUID);
  const position = await momentOf(scope, kept === undefined ? input : { position: Number(kept) });
  const hosts = sql<Row>`select * from (${hostsAt(position)}) host
    where ${isAmong('pool_id', idsOf(scope, 'pool', input.pool))}
    and ${isAmong('tenant_id', idsOf(scope, 'tenant', input.tenant))}
    and ${input.state ? sql`state = ${input.state}` : sql`true`}`;
  const rows = await rowsOf(
    scope,
    sql<Row>`${hosts} and name >= ${name} and (name, host_id) > (${name}, ${hostId}::uuid)
      order by name, host_id limit ${limit + 1}`,
  );
  const claims = await PastClaims.load(
    scope,
    rows.flatMap(({ claim_id }) => claim_id ?? []),
  );
  const entries = rows.map((row) => [`${position} ${row.name} ${row.host_id}`, row] as const);
  return {
    ...pageOf(entries, input, (row) => showHost(scope, claims, row)),
    position,
    at: await timeOf(scope, kept === undefined || input.at ? input : { position }),
    totals: kept === undefined ? await totalsOf(scope, hosts) : undefined,
  };
}
