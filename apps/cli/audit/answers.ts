import type { Input, Item, Output } from '#client';
import type { Page } from '#contracts';
import { PAGE_ITEMS, type Paging } from '../frame/listing.js';
import type { Session } from '../frame/session.js';
import { note } from '../output/progress.js';
import type { Column } from '../output/table.js';
import { counted, shortTime } from '../output/text.js';
import {
  custodyColumns,
  handoverColumns,
  holdingColumns,
  pastHostColumns,
  totalColumns,
  usageColumns,
} from './columns.js';

type Question = `audit.${'holders' | 'custody' | 'handovers' | 'snapshot' | 'usage'}`;

/** Every page as one, with the first page's other fields. */
async function ask<N extends Question>({ client }: Session, question: N, input: Input<N> & Paging): Promise<Output<N>> {
  const { limit = Infinity } = input;
  const pageAfter = async (page: string | undefined, have: number): Promise<Output<N>> =>
    (await client.request(question, { ...input, page, limit: Math.min(PAGE_ITEMS, limit - have) })).result;
  const answer = await pageAfter(input.page, 0);
  const whole: Page<unknown> = answer;
  while (whole.next !== undefined && whole.items.length < limit) {
    const { items, next } = await pageAfter(whole.next, whole.items.length);
    whole.items.push(...items);
    whole.next = next;
  }
  return answer;
}

/** What the table leaves unsaid goes to standard error, so that CSV stays CSV. */
async function show<N extends Question>(
  { print }: Session,
  answer: Page<Item<N>>,
  columns: Column<Item<N>>[],
  { heading, empty }: { heading?: string; empty: string },
): Promise<void> {
  if (heading && print.isForPeople) note(heading);
  await print.result(answer, { rows: answer.items, columns, empty });
  if (answer.next !== undefined && print.isForPeople) note(`There are more: add --page '${answer.next}'`);
}

function whenOf({ at, position, since, until }: Input<'audit.holders'>): string {
  if (at) return `at ${shortTime(at)}`;
  if (position !== undefined) return `after event ${position}`;
  const ends = [since && `from ${shortTime(since)}`, until && `until ${shortTime(until)}`];
  return ends.filter(Boolean).join(' ') || 'at any time';
}

export async function holders(session: Session, input: Input<'audit.holders'>): Promise<void> {
  const answer = await ask(session, 'audit.holders', input);
  const empty =
    answer.bearers?.length === 0
      ? `Unknown: the ledger has no host known as ${input.host ?? input.mac ?? input.bmc} ${whenOf(input)}.`
      : 'None.';
  await show<'audit.holders'>(session, answer, holdingColumns, {
    heading: `Holders ${whenOf(input)} (times in UTC)`,
    empty,
  });
}

export async function custody(session: Session, input: Input<'audit.custody'>): Promise<void> {
  const answer = await ask(session, 'audit.custody', input);
  const heading = `Custody of ${answer.host.name}, ${answer.host.id} (times in UTC)`;
  await show<'audit.custody'>(session, answer, custodyColumns, {
    heading,
    empty: `Nothing happened ${whenOf({ ...input, at: undefined })}.`,
  });
}

export async function handovers(session: Session, input: Input<'audit.handovers'>): Promise<void> {
  const heading = `Hand-overs between tenants with no cleaning, ${whenOf(input)} (times in UTC)`;
  await show<'audit.handovers'>(session, await ask(session, 'audit.handovers', input), handoverColumns, {
    heading,
    empty: 'None.',
  });
}

export async function snapshot(
  session: Session,
  { totals: onlyTotals, ...input }: Input<'audit.snapshot'> & { totals?: true },
): Promise<void> {
  const answer = await ask(session, 'audit.snapshot', onlyTotals ? { ...input, limit: 1, page: undefined } : input);
  const { at, position, totals } = answer;
  const count =
    totals &&
    counted(
      totals.reduce((sum, one) => sum + one.count, 0),
      'host',
    );
  const heading = `${count ?? 'Hosts'} at ${shortTime(at)} (UTC), after event ${position}`;
  if (!onlyTotals) return show<'audit.snapshot'>(session, answer, pastHostColumns, { heading, empty: 'None.' });
  if (session.print.isForPeople) note(heading);
  await session.print.result({ position, at, totals }, { rows: totals, columns: totalColumns, empty: 'None.' });
}

export async function usage(session: Session, input: Input<'audit.usage'>): Promise<void> {
  const answer = await ask(session, 'audit.usage', input);
  const heading = `${answer.hostHours.toFixed(2)} host-hours ${whenOf(answer)} (UTC)`;
  await show<'audit.usage'>(session, answer, usageColumns(input), { heading, empty: 'No host was held.' });
}
