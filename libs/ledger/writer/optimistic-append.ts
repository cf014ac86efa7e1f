import type { Head } from '#contracts';
import { RECORD_FORMAT } from '#domain';
import { LATEST_MIGRATION } from '../database/compatibility.js';
import { overRows, type SetStatement, type Statement } from '../database/statement.js';
import { BEGIN, type Session } from '../database/session.js';

/** A request that was decided without looking for a repeat. If it has an event, the unique index of `events` finds one there. */
export interface AssumedNew {
  actorName: string;
  requestId: string;
  hasEvent: boolean;
}

/** How far a batch's time may be behind the database's clock. */
export const MOST_AGE_MS = 1000;

/** The subquery gives the head row as the last holder left it. `offset 0` keeps that row from being judged before the lock is taken. */
const TAKE_LOCK = `
  select refuse_stale_batch() where not exists (
    select from (select * from head offset 0 for update) locked
    where position = $1 and hash = $2 and migration = $3 and record_format = $4
      and identity = $5 || '/' || 'events'::regclass::oid
      and $6 between at and greatest(at, clock_timestamp()) and $6 > clock_timestamp() - interval '${MOST_AGE_MS} ms'
      and exists (select from events where position = $1 and hash = $2))`;

const refuseIfIn = (table: string, condition = 'true'): SetStatement<AssumedNew> =>
  overRows(
    `refuse repeats in ${table}`,
    { actor_name: ['text', ({ actorName }) => actorName], request_id: ['text', ({ requestId }) => requestId] },
    (rows) => `select refuse_stale_batch() from (${rows}) given where exists (
      select from ${table} t where (t.actor_name, t.request_id) = (given.actor_name, given.request_id) and ${condition} offset 0)`,
  );

/** These follow the lock as statements of their own, so that they see all that the last holder wrote. */
const refuseQuietRepeats = refuseIfIn('quiet_requests');
const refuseRepeatsOfEvents = refuseIfIn('events', 't.request_hash is not null');

/**
 * Opens the transaction of a batch that was decided before the lock was taken. It fails unless the batch would have been
 * decided alike under the lock: on this head of this ledger, at the database's time, and with no request a repeat.
 */
export function* checkOptimisticAppend(
  session: Session,
  head: Head,
  now: string,
  requests: AssumedNew[],
): Generator<Statement> {
  yield BEGIN;
  yield {
    name: 'take lock',
    text: TAKE_LOCK,
    values: [head.position, head.hash, LATEST_MIGRATION, RECORD_FORMAT, session.identity, now],
  };
  yield* refuseQuietRepeats(requests);
  yield* refuseRepeatsOfEvents(requests.filter(({ hasEvent }) => !hasEvent));
}
