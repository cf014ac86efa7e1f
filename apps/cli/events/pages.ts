import type { AnyEvent, Client, Input, Output } from '#client';
import { readPages } from '../command/paging.js';
import type { Column } from '../output/table.js';

export type EventPage = Output<'events.list'>;

/** Up to `limit` events as one page. */
export async function readEvents(client: Client, filter: Input<'events.list'>): Promise<EventPage> {
  const names: EventPage['names'] = {};
  const whole = await readPages(client, 'events.list', filter, (page) => Object.assign(names, page.names));
  return { ...whole, names };
}

export async function eventColumns(names: EventPage['names']): Promise<Column<AnyEvent>[]> {
  const { describeEvent } = await import('#client');
  return [
    { title: 'position', value: (event) => event.position },
    { title: 'when', value: (event) => event.at },
    { title: 'who', value: (event) => event.actor.name },
    { title: 'role', value: (event) => event.actor.role, wide: true },
    { title: 'type', value: (event) => event.type, wide: true },
    { title: 'what', value: (event) => describeEvent(event, names) },
  ];
}
