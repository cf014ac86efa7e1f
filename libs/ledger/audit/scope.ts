import { type Kysely, type RawBuilder, sql } from 'kysely';
import { invalid, notFound, type Place, type Target } from '#contracts';
import type { State } from '#domain';
import type { Schema } from '../database/schema.js';

/** What a question is answered from. */
export interface Scope {
  db: Kysely<Schema>;
  /** For pools, tenants, clusters and principals, which stay in memory for ever and never change their names. */
  state: State;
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
  if (ids.length === 0) throw notFound(`there has never been a ${kind} ${asked}`, { field: kind });
  return ids;
}

export const isAmong = (column: string, ids: string[] | undefined): RawBuilder<boolean> =>
  ids ? sql`${sql.ref(column)} = any(${ids}::uuid[])` : sql`true`;

export const UUID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';
export const NUMBER = '\\d{1,15}';

/** The words of a page's key, each of which must match its pattern. None on the first page. */
export function pageWords(page: string | undefined, ...patterns: string[]): string[] {
  if (page === undefined) return [];
  if (!new RegExp(`^${patterns.join(' ')}$`).test(page)) throw invalid('page', "is not this list's next");
  return page.split(' ');
}
