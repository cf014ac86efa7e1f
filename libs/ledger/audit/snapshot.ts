import { type RawBuilder, sql } from 'kysely';
import type { HostCount, HostState, Input, Output, PastHost } from '#contracts';
import { DEFAULT_PAGE_ITEMS, pageOf } from '#domain';
import { NAME, NUMBER, pageWords, UUID } from '../queries/page-words.js';
import { utc } from '../queries/times.js';
import { PastClaims } from './past-claims.js';
import type { DescriptionRow } from '../tables/history-rows.js';
import { idsOf, isAmong, nameOf, rowsOf, type AuditContext } from './context.js';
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

async function totalsOf(context: AuditContext, hosts: RawBuilder<Row>): Promise<HostCount[]> {
  const rows = await rowsOf(
    context,
    sql<Pick<Row, 'pool_id' | 'state' | 'tenant_id'> & { count: number }>`
      select pool_id, state, tenant_id, count(*) from (${hosts}) host group by 1, 2, 3`,
  );
  const keyOf = ({ pool, state, tenant = '' }: HostCount): string => `${pool} ${state} ${tenant}`;
  return rows
    .map(({ pool_id, state, tenant_id, count }) => ({
      pool: nameOf(context, pool_id),
      state,
      tenant: tenant_id ? nameOf(context, tenant_id) : undefined,
      count,
    }))
    .sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
}

async function timeOf(context: AuditContext, { at, position }: Input<'audit.snapshot'>): Promise<string> {
  if (position === undefined) return at !== undefined && utc(at) < context.now ? utc(at) : context.now;
  const event = await context.db.selectFrom('events').select('at').where('position', '=', position).executeTakeFirst();
  return event?.at ?? new Date(0).toISOString();
}

const showHost = (context: AuditContext, claims: PastClaims, row: Row): PastHost => ({
  id: row.host_id,
  name: row.name,
  pool: nameOf(context, row.pool_id),
  state: row.state,
  maintenance: row.maintenance,
  labels: row.labels,
  bootMACAddress: row.machine.bootMACAddress,
  bmcAddress: context.ownTenantId ? undefined : row.machine.bmc?.address,
  claim:
    row.claim_id && row.tenant_id
      ? { id: row.claim_id, name: claims.nameOf(row.claim_id), tenant: nameOf(context, row.tenant_id) }
      : undefined,
});

export async function snapshot(
  context: AuditContext,
  input: Input<'audit.snapshot'>,
): Promise<Output<'audit.snapshot'>> {
  const { limit = DEFAULT_PAGE_ITEMS } = input;
  // The key carries the position, so that all pages of "now" show one moment.
  const [kept, name = '', hostId = null] = pageWords(input.page, NUMBER, NAME, UUID);
  const position = await momentOf(context, kept === undefined ? input : { position: Number(kept) });
  const hosts = sql<Row>`select * from (${hostsAt(position)}) host
    where ${isAmong('pool_id', idsOf(context, 'pool', input.pool))}
    and ${isAmong('tenant_id', idsOf(context, 'tenant', input.tenant))}
    and ${input.state ? sql`state = ${input.state}` : sql`true`}`;
  const rows = await rowsOf(
    context,
    sql<Row>`${hosts} and name >= ${name} and (name, host_id) > (${name}, ${hostId}::uuid)
      order by name, host_id limit ${limit + 1}`,
  );
  const claims = await PastClaims.load(
    context,
    rows.flatMap(({ claim_id }) => claim_id ?? []),
  );
  const entries = rows.map((row) => [`${position} ${row.name} ${row.host_id}`, row] as const);
  return {
    ...pageOf(entries, input, (row) => showHost(context, claims, row)),
    position,
    at: await timeOf(context, kept === undefined || input.at ? input : { position }),
    totals: kept === undefined ? await totalsOf(context, hosts) : undefined,
  };
}
