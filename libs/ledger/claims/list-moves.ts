import { type Kysely, sql } from 'kysely';
import type { Input, Output, Reply } from '#contracts';
import { DEFAULT_PAGE_ITEMS, movePage, type MoveRecord, runningMoves } from '#domain';
import type { Schema } from '../database/schema.js';
import type { Ledger } from '../ledger.js';
import { NAME, pageWords, UUID } from '../queries/page-words.js';
import { withinPageBytes } from '../queries/page-bytes.js';
import type { Caller } from '../writer/jobs.js';

/** Oldest first, and more than a page holds if there are that many. */
async function endedMoves(
  db: Kysely<Schema>,
  tenantId: string | undefined,
  { page, limit = DEFAULT_PAGE_ITEMS }: Input<'moves.list'>,
  head: number,
): Promise<MoveRecord[]> {
  let query = db
    .selectFrom('ended_records')
    .select(['created_at', 'id', 'body'])
    .where('kind', '=', 'move')
    .where('position', '<=', head);
  const [createdAt, id] = pageWords(page, NAME, UUID);
  if (id) query = query.where(sql<boolean>`(created_at, id) > (${createdAt}, ${id})`);
  if (tenantId) query = query.where('tenant_id', '=', tenantId);
  const ordered = query
    .orderBy('created_at')
    .orderBy('id')
    .limit(limit + 1);
  const { rows } = await withinPageBytes<Pick<Schema['ended_records'], 'body'>>(
    ordered,
    sql`created_at, id`,
    'body',
  ).execute(db);
  return rows.flatMap(({ body }) => (body.kind === 'move' ? body : []));
}

/** `moves.list` with the moves that have ended too, which the view of that name does not have. */
export async function listMoves(
  ledger: Ledger,
  caller: Caller,
  input: Input<'moves.list'>,
): Promise<Reply<Output<'moves.list'>>> {
  const { result: running, position } = await ledger.readHistory(caller, 'moves.list', (state, context) =>
    runningMoves(state, input, context),
  );
  const ended = await ledger.withDatabase((db) => endedMoves(db, running.tenantId, input, position));
  return ledger.read(caller, 'moves.list', (state) => movePage(state, [...running.moves, ...ended], input));
}
