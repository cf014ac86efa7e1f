import { type Kysely, sql } from 'kysely';
import { invalid } from '#contracts';
import type { Schema } from '../database/schema.js';

const LAST_MS = Date.parse('9999-12-31T00:00:00Z');

/** In UTC, and within the years that Postgres and JavaScript spell alike. */
export const utc = (time: string | number): string =>
  new Date(Math.min(Math.max(0, new Date(time).getTime()), LAST_MS)).toISOString();

/**
 * The position of the last event before a time, or 0. Times never go back, so halving finds it.
 * An index would cost every event an entry.
 */
export async function positionBefore(db: Kysely<Schema>, ms: number, head: number): Promise<number> {
  const time = utc(ms);
  const { rows } = await sql<{ low: number }>`
    with recursive search (low, high) as (
      select 1::bigint, ${head}::bigint + 1
      union all
      select case when at < ${time} then position + 1 else low end, case when at < ${time} then high else position end
      from search, lateral (select position, at from events where position = (low + high) / 2 offset 0) middle
      where low < high
    ) select max(low) as low from search`.execute(db);
  return rows[0]!.low - 1;
}

export function checkPeriod({ since, until }: { since?: string; until?: string }): void {
  if (since && until && Date.parse(until) <= Date.parse(since)) throw invalid('until', 'must be later than since');
}
