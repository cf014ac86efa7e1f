import type { Command } from 'commander';
import type { Input } from '#client';
import type { CalendarBooking, CalendarRow } from '#contracts';
import { verb } from '../command/define.js';
import { noteMore, readPages, withPaging } from '../command/paging.js';
import { online } from '../command/session.js';
import { futureTime } from '../input/times.js';
import { refOf } from '../input/values.js';
import { NAME, section } from '../output/cells.js';
import type { Column } from '../output/table.js';
import { timeline } from './timeline.js';

const bookingColumns: Column<CalendarBooking>[] = [
  { title: 'tenant', value: ({ tenant }) => tenant },
  NAME,
  { title: 'count', value: ({ count }) => count },
  { title: 'start', value: ({ startAt }) => startAt },
  { title: 'until', value: ({ until }) => until },
  { title: 'status', value: ({ atRisk }) => (atRisk ? 'AtRisk' : 'Booked') },
];

interface Bucket {
  row: CalendarRow;
  start: string;
  at: number;
}

const bucketColumns = (label: string): Column<Bucket>[] => [
  { title: label, value: ({ row }) => row.value },
  { title: 'start', value: ({ start }) => start },
  { title: 'hosts', value: ({ row }) => row.hosts },
  ...(['free', 'taken', 'own', 'booked', 'maintenance'] as const).map((title) => ({
    title,
    value: ({ row, at }: Bucket) => row[title]?.[at],
  })),
];

export function define(pool: Command): void {
  withPaging(
    verb(pool, 'calendar <name>', "Draw when a pool's hosts are free, by rack", [
      'hostledger pool calendar gpu',
      'hostledger pool calendar gpu --since tomorrow --until 30d --label row',
    ]),
  )
    .option('--since <time>', 'From this time (default: now); UTC unless it has an offset', futureTime)
    .option('--until <time>', 'Until this time (default: 14 days later)', futureTime)
    .option('--label <key>', 'One line for each value of this label (default: rack)')
    .action(
      online(async ({ client, print }, name: string, flags: Input<'pools.calendar'>) => {
        const calendar = await readPages(client, 'pools.calendar', { ...flags, ...refOf(name) });
        const { items, starts, label, bookings, bookingCount } = calendar;
        const more = bookingCount > bookings.length ? [`and ${bookingCount - bookings.length} more`] : [];
        await print.result(calendar, {
          rows: items.flatMap((row) => starts.map((start, at) => ({ row, start, at }))),
          columns: bucketColumns(label),
          lines: [
            ...timeline(calendar),
            ...(bookingCount > 0 ? section('Bookings', [...print.table(bookings, bookingColumns), ...more]) : []),
          ],
        });
        noteMore(print, calendar);
      }),
    );
}
