import { sql, type Kysely, type RawBuilder } from 'kysely';
import {
  eventTypeNames,
  invalid,
  isEventType,
  jsonBytes,
  limits,
  type AnyEvent,
  type Input,
  type Output,
} from '#contracts';
import { DEFAULT_PAGE_ITEMS } from '#domain';
import type { EventRow, Schema } from '../database/schema.js';
import { eventOf } from '../tables/events.js';
import { isLinked } from './event-subjects.js';
import { withinPageBytes } from './page-bytes.js';
import { NUMBER, pageWords } from './page-words.js';
import { checkPeriod, positionBefore } from './times.js';

export type EventFilter = Input<'events.list'>;
export type EventPage = Output<'events.list'>;

/** Room for the name of a thing that has ended, which is looked up last. */
const ENDED_NAME_BYTES = 110;

/** The first and the last position that the page can have. */
async function rangeOf(db: Kysely<Schema>, filter: EventFilter, head: number): Promise<[number, number]> {
  checkPeriod(filter);
  const [page] = pageWords(filter.page, NUMBER).map(Number);
  const since = filter.since ? await positionBefore(db, Date.parse(filter.since), head) : 0;
  const until = filter.until ? await positionBefore(db, Date.parse(filter.until), head) : head;
  return [
    Math.max(since + 1, (filter.after ?? 0) + 1, !filter.newestFirst && page !== undefined ? page + 1 : 1),
    Math.min(until, filter.newestFirst && page !== undefined ? page - 1 : head),
  ];
}

function selectEvents(
  filter: EventFilter,
  [subject, ...others]: string[],
  [first, last]: [number, number],
  limit: number,
): RawBuilder<EventRow> {
  const order = sql.raw(filter.newestFirst ? 'desc' : 'asc');
  const conditions = sql.join(
    [
      sql`e.position between ${first} and ${last}`,
      ...(filter.actor ? [sql`e.actor_name = ${filter.actor}`] : []),
      ...(filter.type ? [sql`e.type = ${filter.type}`] : []),
      ...others.map((other) => isLinked(other, sql`e.position`)),
    ],
    sql` and `,
  );
  if (!subject) return sql`select * from events e where ${conditions} order by position ${order} limit ${limit}`;
  // "offset 0" keeps the planner from trading the lookups by key for a scan of all events.
  return sql`
    select e.* from event_links l, unnest(l.positions) p, lateral (select * from events where position = p offset 0) e
    where l.subject = ${subject} and l.last_position >= ${first} and p between ${first} and ${last} and ${conditions}
    order by l.last_position ${order}, p ${order} limit ${limit}`;
}

/** The ids that an event's own fields hold. Parameters, details and host descriptions are users' text, and are not searched. */
function* idsIn(value: unknown, key = ''): Generator<[key: string, id: string]> {
  if (typeof value === 'string') {
    if (/Ids?$/.test(key)) yield [key, value];
  } else if (Array.isArray(value)) {
    for (const item of value) yield* idsIn(item, key);
  } else if (
    typeof value === 'object' &&
    value !== null &&
    !/^(parameters|details|labels|annotations|metal3|selector)$/.test(key)
  ) {
    for (const [name, child] of Object.entries(value)) yield* idsIn(child, name);
  }
}

/** A page of the events that have all these subjects, up to a head. `nameOf` knows all but what has ended and is already projected. */
export async function listEvents(
  db: Kysely<Schema>,
  nameOf: (id: string) => string | undefined,
  filter: EventFilter,
  subjects: string[],
  head: number,
): Promise<EventPage> {
  if (filter.type !== undefined && !isEventType(filter.type)) {
    throw invalid('type', `is not a type of event; there are: ${eventTypeNames.join(', ')}`);
  }
  const { limit = DEFAULT_PAGE_ITEMS } = filter;
  const range = await rangeOf(db, filter, head);
  const order = filter.newestFirst ? sql`position desc` : sql`position`;
  const query = withinPageBytes<EventRow>(selectEvents(filter, subjects, range, limit + 1), order, 'data');
  const rows = range[0] > range[1] ? [] : (await query.execute(db)).rows;
  const items: AnyEvent[] = [];
  const names: Record<string, string> = {};
  const ended = new Set<string>();
  let bytes = 0;
  for (const event of rows.slice(0, limit).map(eventOf)) {
    const unnamed = [...idsIn(event.data)].filter(([, id]) => !Object.hasOwn(names, id) && !ended.has(id));
    const found = unnamed.map(([key, id]) => ({ key, id, name: nameOf(id) }));
    bytes += jsonBytes(event) + found.reduce((sum, { name }) => sum + (name ? name.length + 44 : ENDED_NAME_BYTES), 1);
    if (items.length > 0 && bytes > limits.pageBytes) break;
    items.push(event);
    for (const { key, id, name } of found) {
      if (name !== undefined) names[id] = name;
      else if (/^(claim|class|copiedClass|move)Id/.test(key)) ended.add(id);
    }
  }
  if (ended.size > 0) {
    const ids = sql<string>`any(${[...ended]}::uuid[])`;
    const claims = db.selectFrom('released_claims').select(['id', 'name']).where('id', '=', ids);
    const others = db.selectFrom('ended_records').select(['id', 'name']).where('id', '=', ids);
    for (const { id, name } of await claims.unionAll(others).execute()) names[id] = name;
  }
  return { items, next: items.length < rows.length ? String(items.at(-1)?.position) : undefined, names };
}
