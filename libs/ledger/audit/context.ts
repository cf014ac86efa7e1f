import { type Kysely, type RawBuilder, sql } from 'kysely';
import { notFound, type Place, type Target } from '#contracts';
import type { ClaimRecord, State } from '#domain';
import type { Schema } from '../database/schema.js';

/** What a question is answered from. */
export interface AuditContext {
  db: Kysely<Schema>;
  /** For pools, tenants, clusters and principals, which stay in memory for ever and never change their names. */
  state: State;
  /** The live claims with the name or id asked about, as of `head`. One that was released since may be in no table yet. */
  liveClaims: ClaimRecord[];
  head: number;
  now: string;
  /** The caller's, if it is a tenant. */
  ownTenantId: string | undefined;
}

export const rowsOf = async <R>({ db }: AuditContext, query: RawBuilder<R>): Promise<R[]> =>
  (await query.execute(db)).rows;

export const nameOf = ({ state }: AuditContext, id: string): string => state.find(id)?.name ?? id;

export const targetOf = (context: AuditContext, { clusterId, namespace }: Place): Target => ({
  cluster: nameOf(context, clusterId),
  namespace,
});

/** The ids of all that have had a name; nothing if there is no filter. A tenant gets only its own id. */
export function idsOf(context: AuditContext, kind: 'pool' | 'tenant', asked: string | undefined): string[] | undefined {
  const own = kind === 'tenant' ? context.ownTenantId : undefined;
  if (asked === undefined) return own === undefined ? undefined : [own];
  const ids = [...context.state.table(kind).all()]
    .filter(({ id, name }) => (id === asked || name === asked) && (own ?? id) === id)
    .map(({ id }) => id);
  // A tenant must not learn which pools exist, and may once have drawn on any.
  if (ids.length > 0 || (kind === 'pool' && context.ownTenantId)) return ids;
  throw notFound(`there has never been a ${kind} ${asked}`, { field: kind });
}

export const isAmong = (column: string, ids: string[] | undefined): RawBuilder<boolean> =>
  ids ? sql`${sql.ref(column)} = any(${ids}::uuid[])` : sql`true`;
