import type { AnyEvent, Client, Input, Output } from '#client';
import { PAGE_ITEMS } from '../frame/listing.js';
import type { Column } from '../output/table.js';
import { shortTime } from '../output/text.js';

export type EventPage = Output<'events.list'>;

/** Up to `limit` events as one page. */
export async function readEvents(client: Client, filter: Input<'events.list'>): Promise<EventPage> {
  const { limit = Infinity } = filter;
  const all: EventPage = { items: [], next: filter.page, names: {} };
  do {
    const page = await client.events.list({
      ...filter,
      page: all.next,
      limit: Math.min(PAGE_ITEMS, limit - all.items.length),
    });
    all.items.push(...page.items);
    Object.assign(all.names, page.names);
    all.next = page.next;
  } while (all.next !== undefined && all.items.length < limit);
  return all;
}

export async function eventColumns(names: EventPage['names']): Promise<Column<AnyEvent>[]> {
  const { describeEvent } = await import('#client');
  return [
    { title: 'position', value: (event) => event.position },
    { title: 'when', value: (event) => event.at, shown: (event) => shortTime(event.at) },
    { title: 'who', value: (event) => event.actor.name },
    { title: 'role', value: (event) => event.actor.role, wide: true },
    { title: 'type', value: (event) => event.type, wide: true },
    { title: 'what', value: (event) => describeEvent(event, names) },
  ];
}
