import { type Kysely, sql } from 'kysely';
import {
  type AnyEvent,
  type EventDetails,
  isUsersField,
  jsonBytes,
  limits,
  type Output,
  type Person,
} from '#contracts';
import type { Schema } from '../database/schema.js';
import type { SizedEvent } from '../tables/recent-events.js';

export type EventPage = Output<'events.list'>;

/** Room for the name of a thing that has ended, which is looked up last. */
const ENDED_NAME_BYTES = 110;

/** Visits the ids that an event's own fields hold. */
function eachId(value: unknown, visit: (id: string, key: string) => void, key = ''): void {
  if (typeof value === 'string') {
    if (key.endsWith('Id') || key.endsWith('Ids')) visit(value, key);
  } else if (Array.isArray(value)) {
    for (const item of value) eachId(item, visit, key);
  } else if (typeof value === 'object' && value !== null && !isUsersField(key)) {
    for (const name in value) eachId((value as Record<string, unknown>)[name], visit, name);
  }
}

export function hostIdsIn({ data }: AnyEvent): string[] {
  const ids: string[] = [];
  eachId(data, (id, key) => /hostIds?$/i.test(key) && ids.push(id));
  return ids;
}

/** As many of the events as fit on a page. `ended` are the things that they name, and that `nameOf` no longer knows. */
export function pageOfEvents(
  events: readonly SizedEvent[],
  limit: number,
  nameOf: (id: string) => string | undefined,
  personOf: (event: AnyEvent) => Person | undefined,
  detailsAt?: ReadonlyMap<number, EventDetails>,
): { page: EventPage; ended: string[] } {
  const items: AnyEvent[] = [];
  /** The things that the events name, by id and in their order. The page has the first `fitting`. */
  const things = new Map<string, { key: string; name: string | undefined }>();
  let fitting = 0;
  let identities: EventPage['identities'];
  let details: EventPage['details'];
  let bytes = 0;
  const note = (id: string, key: string): void => {
    if (things.has(id)) return;
    const name = nameOf(id);
    things.set(id, { key, name });
    bytes += name ? name.length + 44 : ENDED_NAME_BYTES;
  };
  for (const { event, bytes: eventBytes } of events.slice(0, limit)) {
    bytes += eventBytes + 1;
    eachId(event.data, note);
    const person = personOf(event);
    if (person) bytes += jsonBytes({ [event.position]: person });
    const own = detailsAt?.get(event.position);
    if (own) bytes += jsonBytes({ [event.position]: own });
    if (items.length > 0 && bytes > limits.pageBytes) break;
    items.push(event);
    fitting = things.size;
    if (person) (identities ??= {})[event.position] = person;
    if (own) (details ??= {})[event.position] = own;
  }
  const names: Record<string, string> = {};
  const ended: string[] = [];
  for (const [id, { key, name }] of [...things].slice(0, fitting)) {
    if (name !== undefined) names[id] = name;
    else if (/^(claim|class|copiedClass|move)Id/.test(key)) ended.push(id);
  }
  const next = items.length < events.length ? String(items.at(-1)?.position) : undefined;
  return { page: { items, next, names, identities, details }, ended };
}

export function namesOfEnded(db: Kysely<Schema>, ended: string[]): Promise<{ id: string; name: string }[]> {
  const ids = sql<string>`any(${ended}::uuid[])`;
  const claims = db.selectFrom('released_claims').select(['id', 'name']).where('id', '=', ids);
  const others = db.selectFrom('ended_records').select(['id', 'name']).where('id', '=', ids);
  return claims.unionAll(others).execute();
}
