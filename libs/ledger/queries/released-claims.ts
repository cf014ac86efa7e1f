import { type Kysely, sql } from 'kysely';
import { type Input, invalid } from '#contracts';
import { type ClaimFilter, type ClaimRecord, DEFAULT_PAGE_ITEMS } from '#domain';
import type { Schema } from '../database/schema.js';

const PAGE = /^([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}) (\S+) (\d{1,15})$/;

/** By tenant and name, one more than a page holds, each with its key. */
export async function releasedClaims(
  db: Kysely<Schema>,
  { tenantId, poolId, clusterId }: ClaimFilter,
  { page, limit = DEFAULT_PAGE_ITEMS }: Input<'claims.list'>,
  head: number,
): Promise<[string, ClaimRecord][]> {
  let query = db.selectFrom('released_claims').select('body').where('position', '<=', head);
  if (page !== undefined) {
    const [, tenant, name, position] = PAGE.exec(page) ?? [];
    if (!position) throw invalid('page', 'is not the next of a page of Released claims');
    query = query.where(sql<boolean>`(tenant_id, name, position) > (${tenant}, ${name}, ${position})`);
  }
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
