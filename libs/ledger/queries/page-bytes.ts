import { type Expression, type RawBuilder, sql } from 'kysely';
import { limits } from '#contracts';

/** A stored row can be a few times longer than the item that shows it. */
const MOST_BYTES = 4 * limits.pageBytes;

/**
 * The first of some ordered rows, until a JSON column has given more than a page can hold, and at least two. A limit on
 * their number alone would let one request for large items bring hundreds of megabytes into the broker.
 * `all_rows` is their number before the cut.
 */
export const withinPageBytes = <R>(
  rows: Expression<unknown>,
  order: RawBuilder<unknown>,
  column: string,
): RawBuilder<R & { all_rows: number }> => sql`
  select * from (
    select *, count(*) over () as all_rows, sum(octet_length(${sql.ref(column)}::text))
      over (order by ${order} rows between unbounded preceding and 2 preceding) as bytes_before
    from (${rows}) page_rows
  ) sized where coalesce(bytes_before, 0) <= ${MOST_BYTES} order by ${order}`;
