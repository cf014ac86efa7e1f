import { type Kysely, type RawBuilder, sql } from 'kysely';
import { notFound, type Place, type Target } from '#contracts';
import type { ClaimRecord, State } from '#domain';
import type { Schema } from '../database/schema.js';

/** What a question is answered from. */
export interface Scope {
  db: Kysely<Schema>;
  /** For pools, tenants, clusters and principals, which stay in memory for ever and never change their names. */
  state: State;
  /** Those of the name or id that is asked about, as they were at `head`. One released since may be in no table yet. */
  liveClaims: ClaimRecord[];
  head: number;
  now: string;
  /** The caller's, if it is a tenant. */
  ownTenantId: string | undefined;
}

export const rowsOf = async <R>({ db }: Scope, query: RawBuilder<R>): Promise<R[]> => (await query.execute(db)).rows;

export const nameOf = ({ state }: Scope, id: string): string => state.find(id)?.name ?? id;

export const targetOf = (scope: Scope, { clusterId, namespace }: Place): Target => ({
  cluster: nameOf(scope, clusterId),
  namespace,
});

/** The ids of all that have borne a name; nothing if there is no filter. A tenant is always held to itself. */
export function idsOf(scope: Scope, kind: 'pool' | 'tenant', asked: string | undefined): string[] | undefined {
  const own = kind === 'tenant' ? scope.ownTenantId : undefined;
  if (asked === undefined) return own === undefined ? undefined : [own];
  const ids = [...scope.state.table(kind).all()]
    .filter(({ id, name }) => (id === asked || name === asked) && (own ?? id) === id)
    .map(({ id }) => id);
  // A tenant must not learn which pools exist, and may once have drawn on any.
  if (ids.length > 0 || (kind === 'pool' && scope.ownTenantId)) return ids;
  throw notFound(`there has never been a ${kind} ${asked}`, { field: kind });
}

export const isAmong = (column: string, ids: string[] | undefined): RawBuilder<boolean> =>
  ids ? sql`${sql.ref(column)} = any(${ids}::uuid[])` : sql`true`;
