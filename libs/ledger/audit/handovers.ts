import { type RawBuilder, sql } from 'kysely';
import type { Handover, Input, Output } from '#contracts';
import { DEFAULT_PAGE_ITEMS, pageOf } from '#domain';
import { NUMBER, pageWords, UUID } from '../queries/page-words.js';
import { describedAt } from './bearers.js';
import { formerRecords } from './former-records.js';
import { PastClaims } from './past-claims.js';
import type { HoldingRow } from '../tables/history-rows.js';
import { idsOf, isAmong, nameOf, rowsOf, type AuditContext } from './context.js';
import { windowOf } from './window.js';

/** One request looks through no more events than this, however few hand-overs they have. */
const EVENTS_PER_PAGE = 100_000;
const LAST_ID = 'ffffffff-ffff-ffff-ffff-ffffffffffff';

interface Row extends HoldingRow {
  name: string;
  earlier_host_id: string;
  earlier_tenant_id: string;
  earlier_claim_id: string;
  earlier_until: string;
}

/** Holdings that began in a range of positions, each with the holding of the same machine before it. */
const pairs = (first: number, last: number, formers: object): RawBuilder<unknown> => sql`
  select h.*, earlier.host_id as earlier_host_id, earlier.tenant_id as earlier_tenant_id,
    earlier.claim_id as earlier_claim_id, earlier.until_at as earlier_until, e.position
  from events e, json_array_elements_text(e.data->'hostIds') host,
  lateral (select * from holdings where host_id = host::uuid and from_position = e.position offset 0) h,
  lateral (
    select h.host_id || array(
      select id from jsonb_to_recordset(${JSON.stringify(formers)}::jsonb->host) former (id uuid, since bigint)
      where since < e.position
    ) as ids offset 0
  ) machine,
  lateral (
    select one.* from unnest(machine.ids) id, lateral (
      select * from holdings where host_id = id and from_position < e.position order by from_position desc limit 1
    ) one
    where one.until_position < e.position order by one.host_id = h.host_id desc, one.until_position desc limit 1
  ) earlier
  where e.position between ${first} and ${last} and e.type = 'ClaimBound'
    and earlier.tenant_id <> h.tenant_id and not earlier.cleaned and not exists (
      select from unnest(machine.ids) id, lateral (
        select from host_states
        where host_id = id and position between earlier.until_position and e.position and cleaned limit 1
      ) cleaning
    )`;

const showHandover = (context: AuditContext, claims: PastClaims, row: Row): Handover => {
  const holder = (tenantId: string, claimId: string): Handover['to'] => ({
    tenantId,
    tenant: nameOf(context, tenantId),
    claimId,
    claim: claims.nameOf(claimId),
  });
  return {
    position: row.from_position,
    at: row.from_at,
    hostId: row.host_id,
    host: row.name,
    pool: nameOf(context, row.pool_id),
    from: {
      ...holder(row.earlier_tenant_id, row.earlier_claim_id),
      until: row.earlier_until,
      hostId: row.earlier_host_id,
    },
    to: holder(row.tenant_id, row.claim_id),
  };
};

export async function handovers(
  context: AuditContext,
  input: Input<'audit.handovers'>,
): Promise<Output<'audit.handovers'>> {
  const { limit = DEFAULT_PAGE_ITEMS } = input;
  const window = await windowOf(context, input);
  const [position = window.before, hostId = LAST_ID] = pageWords(input.page, NUMBER, UUID);
  const last = Math.min(window.last, Number(position) + EVENTS_PER_PAGE);
  const tenantIds = idsOf(context, 'tenant', input.tenant);
  const rows = await rowsOf(
    context,
    sql<Row>`
      select pair.*, d.name from (
        select * from (${pairs(Number(position), last, await formerRecords(context))}) pair
        where (position, host_id) > (${position}::bigint, ${hostId}::uuid)
          and ${isAmong('pool_id', idsOf(context, 'pool', input.pool))}
          and (${isAmong('tenant_id', tenantIds)} or ${isAmong('earlier_tenant_id', tenantIds)})
        order by position, host_id limit ${limit + 1}
      ) pair, lateral ${describedAt(sql`pair.host_id`, sql`pair.position`)} d order by pair.position, pair.host_id`,
  );
  const claims = await PastClaims.load(
    context,
    rows.flatMap((row) => [row.claim_id, row.earlier_claim_id]),
  );
  const entries = rows.map((row) => [`${row.from_position} ${row.host_id}`, row] as const);
  const { items, next } = pageOf(entries, input, (row) => showHandover(context, claims, row));
  return { items, next: next ?? (last < window.last ? `${last} ${LAST_ID}` : undefined) };
}
