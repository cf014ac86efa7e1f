import { type RawBuilder, sql } from 'kysely';
import { durationMs, type Input, invalid, type Output } from '#contracts';
import { DEFAULT_PAGE_ITEMS, pageOf } from '#domain';
import { NUMBER, pageWords } from '../queries/page-words.js';
import { checkPeriod, utc } from '../queries/times.js';
import { idsOf, isAmong, nameOf, rowsOf, type AuditContext } from './context.js';

const HOUR_MS = 3_600_000;
const MOST_STEPS = 1000;

interface Row {
  start: number;
  tenant_id: string;
  pool_id: string;
  value: string | null;
  held: number;
  borrowed: number;
  booked: number;
  releasing: number;
  total: number;
}

const iso = (ms: number): string => new Date(ms).toISOString();

/** Whole milliseconds, so that sums are exact. */
const ms = (column: string): RawBuilder<number> => sql`(date_part('epoch', ${sql.ref(column)}) * 1000)::bigint`;

/** Cuts each stretch where its host's description changed. */
const byLabel = (stretches: RawBuilder<unknown>, label: string): RawBuilder<unknown> => sql`
  select tenant_id, s.pool_id, held_as, releasing, d.value, greatest(s.since, d.since) as since, least(s.until, d.until) as until
  from (${stretches}) s join (
    select host_id, labels->>${label}::text as value, ${ms('at')} as since,
      lead(${ms('at')}) over (partition by host_id order by position) as until
    from host_descriptions
  ) d on d.host_id = s.host_id and d.since < s.until and (d.until is null or d.until > s.since)`;

async function periodOf(context: AuditContext, input: Input<'audit.usage'>, now: number): Promise<[number, number]> {
  checkPeriod(input);
  const until = Math.min(now, input.until ? Date.parse(utc(input.until)) : now);
  const first =
    input.since ??
    (await context.db.selectFrom('events').select('at').where('position', '=', 1).executeTakeFirst())?.at;
  return [Math.min(until, first ? Date.parse(utc(first)) : until), until];
}

export async function usage(context: AuditContext, input: Input<'audit.usage'>): Promise<Output<'audit.usage'>> {
  const { limit = DEFAULT_PAGE_ITEMS, label } = input;
  // The key carries the end, so that all pages of "until now" sum one period.
  const [end = Infinity, offset = 0] = pageWords(input.page, NUMBER, NUMBER).map(Number);
  const [since, until] = await periodOf(context, input, Math.min(end, Date.parse(context.now)));
  const step = input.step === undefined ? undefined : durationMs(input.step);
  if (step && (until - since) / step > MOST_STEPS) {
    throw invalid('step', `cuts the period into more than ${MOST_STEPS} parts; take a longer one, or a later since`);
  }
  const [from, to] = [sql`${since}::bigint`, sql`${until}::bigint`];
  const held = sql`
    select host_id, tenant_id, pool_id, held_as, ${ms('releasing_at')} as releasing, null::text as value,
      greatest(${ms('from_at')}, ${from}) as since, least(${ms('until_at')}, ${to}) as until
    from holdings where from_at < ${iso(until)} and (until_at is null or until_at > ${iso(since)})
      and ${isAmong('tenant_id', idsOf(context, 'tenant', input.tenant))}
      and ${isAmong('pool_id', idsOf(context, 'pool', input.pool))}`;
  const stretches = sql`(${label === undefined ? held : byLabel(held, label)}) s`;
  const parts = step
    ? sql`select tenant_id, pool_id, value, held_as, releasing, start,
          greatest(since, start) as since, least(until, start + ${step}) as until
        from ${stretches}, generate_series(since - (since - ${from}) % ${step}, until - 1, ${step}) start`
    : sql`select *, ${from} as start from ${stretches}`;
  const rows = await rowsOf(
    context,
    sql<Row>`
      select start, tenant_id, pool_id, value, sum(until - since)::float8 as held,
        coalesce(sum(until - since) filter (where held_as = 'preemptible'), 0)::float8 as borrowed,
        coalesce(sum(until - since) filter (where held_as = 'booked'), 0)::float8 as booked,
        sum(until - least(until, greatest(since, coalesce(releasing, until))))::float8 as releasing,
        (sum(sum(until - since)) over ())::float8 as total
      from (${parts}) part where until > since group by 1, 2, 3, 4
      order by start, (select body->>'name' from records where kind = 'tenant' and id = tenant_id) collate "C", tenant_id,
        (select body->>'name' from records where kind = 'pool' and id = pool_id) collate "C", pool_id, value collate "C"
      offset ${offset} limit ${limit + 1}`,
  );
  const entries = rows.map((row, index) => [`${until} ${offset + index + 1}`, row] as const);
  return {
    ...pageOf(entries, input, (row) => ({
      start: step ? iso(row.start) : undefined,
      tenantId: row.tenant_id,
      tenant: nameOf(context, row.tenant_id),
      pool: nameOf(context, row.pool_id),
      value: row.value ?? undefined,
      hostHours: row.held / HOUR_MS,
      firmHours: (row.held - row.borrowed - row.booked) / HOUR_MS,
      borrowedHours: row.borrowed / HOUR_MS,
      bookedHours: row.booked / HOUR_MS,
      releasingHours: row.releasing / HOUR_MS,
    })),
    since: iso(since),
    until: iso(until),
    hostHours: (rows[0]?.total ?? 0) / HOUR_MS,
  };
}
