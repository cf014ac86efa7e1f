import type { Command } from 'commander';
import type { Input, Item, ListName } from '#client';
import type { Page } from '#contracts';
import { positive } from '../input/values.js';
import { note } from '../output/progress.js';
import type { Column } from '../output/table.js';
import { verb } from './define.js';
import type { Session } from './session.js';

export const PAGE_ITEMS = 1000;

export interface Paging {
  limit?: number;
  page?: string;
}

export const withPaging = (command: Command): Command =>
  command
    .option('--limit <n>', 'Stop after this many (default: all)', positive)
    .option('--page <next>', 'Go on where a list with --limit stopped');

export const listVerb = (noun: Command, summary: string, examples: string[]): Command =>
  withPaging(verb(noun, 'list', summary, examples).alias('ls'));

/** Prints every page of a list as one. */
export async function printList<N extends ListName>(
  { client, print }: Session,
  operation: N,
  input: Input<N> & Paging,
  columns: readonly Column<Item<N>>[],
  empty: string,
): Promise<void> {
  const { limit = Infinity } = input;
  const items: Item<N>[] = [];
  let last: Page<Item<N>> = { items, next: input.page };
  do {
    const page = { ...input, page: last.next, limit: Math.min(PAGE_ITEMS, limit - items.length) };
    // The compiler cannot see that the output of every list is a page.
    last = (await client.request(operation, page)).result as Page<Item<N>>;
    items.push(...last.items);
  } while (last.next !== undefined && items.length < limit);
  await print.result({ ...last, items }, { rows: items, columns, empty });
  if (last.next !== undefined && print.isForPeople) note(`There are more: add --page ${last.next}`);
}
