import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { CalendarRow, Output } from '#contracts';
import { withParams } from '../data/url.js';
import { useMay } from '../session/session.js';
import { counted, moment, number } from '../ui/format.js';
import { Legend, type Part, partsText, stateLook } from '../ui/marks.js';

type Calendar = Output<'pools.calendar'>;

const TICK_COLUMNS = 8;

/** Buckets of one row, from the first that was chosen to the last. `last` is absent until a second is chosen. */
interface Choice {
  row: string;
  first: string;
  last?: string;
}

function partsOf({ free, taken, own, booked, maintenance }: CalendarRow, at: number): Part[] {
  const count = (counts: number[] | undefined): number => counts?.[at] ?? 0;
  const reasons = own
    ? [{ name: 'yours', look: stateLook('Bound'), count: count(own) }]
    : [
        { name: 'booked', look: stateLook('Releasing'), count: count(booked) },
        { name: 'in maintenance', look: stateLook('Dirty'), count: count(maintenance) },
      ];
  return [
    { name: 'free', look: stateLook('Available'), count: count(free) },
    { name: 'taken', look: stateLook('Retired'), count: count(taken) - count(booked) - count(maintenance) },
    ...reasons,
  ];
}

function withBucket(choice: Choice | undefined, row: string, start: string): Choice {
  if (choice?.row !== row || choice.last) return { row, first: start };
  return start < choice.first ? { row, first: start, last: choice.first } : { ...choice, last: start };
}

interface Row {
  name: string;
  counts: CalendarRow;
  selector?: string;
}

function rowsOf({ label, total, items }: Calendar): Row[] {
  const groups = items.map((counts) =>
    counts.value === undefined
      ? { name: `No ${label}`, counts, selector: `!${label}` }
      : { name: counts.value || '(empty)', counts, selector: `${label}=${counts.value}` },
  );
  return [{ name: 'Whole pool', counts: total }, ...groups];
}

function Chosen({ calendar, row, choice }: { calendar: Calendar; row: Row; choice: Choice }): ReactNode {
  const may = useMay();
  const { pool, starts } = calendar;
  const after = starts.indexOf(choice.last ?? choice.first) + 1;
  const until = starts[after] ?? calendar.until;
  const free = Math.min(...row.counts.free.slice(starts.indexOf(choice.first), after));
  const form = withParams('/claims/new', { pool, selector: row.selector, start: choice.first, until });
  return (
    <>
      <span>
        {row.name}, from {moment(choice.first)} until {moment(until)}:{' '}
        {free > 0 ? `up to ${counted(free, 'host')} free` : 'no host is free throughout'}.
      </span>
      {free > 0 && may('claims.create') && (
        <Link className="button primary" href={form}>
          Book this window
        </Link>
      )}
    </>
  );
}

/** A row for the pool and for each value of the label, in which a window of time can be chosen. */
export function Timeline({ calendar }: { calendar: Calendar }): ReactNode {
  const { starts, label, total } = calendar;
  const [made, setChoice] = useState<Choice>();
  // Time passes and filters change, so the buckets that were chosen may be gone.
  const choice = made && starts.includes(made.first) && starts.includes(made.last ?? made.first) ? made : undefined;
  const rows = rowsOf(calendar);
  const chosenRow = rows.find(({ name }) => name === choice?.row);
  const isChosen = (row: string, start: string): boolean =>
    choice?.row === row && start >= choice.first && start <= (choice.last ?? choice.first);
  return (
    <>
      <div className="row calendar-choice" aria-live="polite">
        {choice && chosenRow ? (
          <Chosen calendar={calendar} row={chosenRow} choice={choice} />
        ) : (
          <span className="muted">To pick a window, choose its first and its last column in one row.</span>
        )}
      </div>
      <div className="calendar">
        <div aria-hidden>
          <span className="muted">{label}</span>
          {starts.map((start, at) => (
            <small key={start}>{at % TICK_COLUMNS === 0 && start.slice(5, 16).replace('T', ' ')}</small>
          ))}
        </div>
        {rows.map(({ name, counts }) => (
          <div key={name} role="group" aria-label={name}>
            <span>
              {name} <span className="muted">({number(counts.hosts)})</span>
            </span>
            {starts.map((start, at) => {
              const parts = partsOf(counts, at).filter(({ count }) => count > 0);
              const text = `${moment(start)}: ${partsText(parts)}`;
              return (
                <button
                  key={start}
                  type="button"
                  title={text}
                  aria-label={text}
                  aria-pressed={isChosen(name, start)}
                  onClick={() => setChoice(withBucket(choice, name, start))}
                >
                  {parts.map(({ look, count }) => (
                    <i key={look} className={look} style={{ flexGrow: count }} />
                  ))}
                </button>
              );
            })}
          </div>
        ))}
      </div>
      <Legend parts={partsOf(total, 0).map(({ name, look }) => ({ name, look }))} />
    </>
  );
}
