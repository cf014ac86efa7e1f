import { type Kysely, sql } from 'kysely';
import type { Input } from '#contracts';
import { type ClaimFilter, type ClaimRecord, DEFAULT_PAGE_ITEMS } from '#domain';
import type { Schema } from '../database/schema.js';
import { NAME, NUMBER, pageWords, UUID } from './page-words.js';

/** By tenant and name, one more than a page holds, each with its key. */
export async function releasedClaims(
  db: Kysely<Schema>,
  { tenantId, poolId, clusterId }: ClaimFilter,
  { page, limit = DEFAULT_PAGE_ITEMS }: Input<'claims.list'>,
  head: number,
): Promise<[string, ClaimRecord][]> {
  let query = db.selectFrom('released_claims').select('body').where('position', '<=', head);
  const [tenant, name, position] = pageWords(page, UUID, NAME, NUMBER);
  if (position) query = query.where(sql<boolean>`(tenant_id, name, position) > (${tenant}, ${name}, ${position})`);
  if (tenantId) query = query.where('tenant_id', '=', tenantId);
  if (poolId) query = query.where(sql`body->>'poolId'`, '=', poolId);
  if (clusterId) query = query.where(sql`body->'target'->>'clusterId'`, '=', clusterId);
  const rows = await query
    .orderBy('tenant_id')
    .orderBy('name')
    .orderBy('position')
    .limit(limit + 1)
    .execute();
  return rows.map(({ body }) => [`${body.tenantId} ${body.name} ${body.position}`, body]);
}
