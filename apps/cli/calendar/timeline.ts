import type { Output } from '#client';
import type { CalendarRow } from '#contracts';

type Calendar = Output<'pools.calendar'>;

const TICK_COLUMNS = 12;

/** One character for a bucket. A digit is how many tenths of the row are free, and at least 1 if any host is. */
function cellOf({ hosts, free, own, booked, maintenance }: CalendarRow, at: number): string {
  if (own?.[at]) return '*';
  if (free[at] === hosts) return '.';
  if (free[at]) return String(Math.max(1, Math.floor((10 * free[at]) / hosts)));
  return maintenance?.[at] === hosts ? 'M' : booked?.[at] ? 'B' : '#';
}

export function timeline({ pool, label, since, until, step, starts, total, items }: Calendar): string[] {
  if (total.hosts === 0) return [`Pool ${pool} has no hosts`];
  const rows: [string, CalendarRow][] = [
    ['(all)', total],
    ...items.map((row): [string, CalendarRow] => [row.value ?? '(none)', row]),
  ];
  const width = rows.reduce((most, [name]) => Math.max(most, name.length), label.length);
  const line = (name: string, hosts: string, cells: string): string =>
    `${name.padEnd(width)}  ${hosts.padStart(6)}  ${cells}`.trimEnd();
  const ticks = starts.filter((_, at) => at % TICK_COLUMNS === 0);
  const axis = (from: number, to: number): string =>
    ticks.map((start) => `|${start.slice(from, to)}`.padEnd(TICK_COLUMNS)).join('');
  const taken = total.own ? '* some are yours' : 'B none, with a booking   M in maintenance';
  return [
    `Pool ${pool}, from ${since} until ${until}; a column is ${step}`,
    '',
    line('', '', axis(0, 10)),
    line(label.toUpperCase(), 'HOSTS', axis(11, 16)),
    ...rows.map(([name, row]) => line(name, String(row.hosts), starts.map((_, at) => cellOf(row, at)).join(''))),
    '',
    `. all free   1-9 tenths free   # none free   ${taken}`,
  ];
}
