import type { Command } from 'commander';
import type { Client, Input, Item, ListName, Output } from '#client';
import type { Page } from '#contracts';
import { positive } from '../input/values.js';
import type { Printer } from '../output/print.js';
import { note } from '../output/progress.js';
import type { Column } from '../output/table.js';
import { quoted } from '../output/text.js';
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

/** Up to `limit` items as one page, with the first page's other fields. */
export async function readPages<N extends ListName>(
  client: Client,
  operation: N,
  input: Input<N> & Paging,
  onPage?: (page: Output<N>) => void,
): Promise<Output<N> & Page<Item<N>>> {
  const { limit = Infinity } = input;
  const read = async (page: string | undefined, have: number): Promise<Output<N> & Page<Item<N>>> => {
    const { result } = await client.request(operation, { ...input, page, limit: Math.min(PAGE_ITEMS, limit - have) });
    onPage?.(result);
    // The compiler cannot see that the output of every list is a page.
    return result as Output<N> & Page<Item<N>>;
  };
  const first = await read(input.page, 0);
  const whole: Page<Item<N>> = first;
  while (whole.next !== undefined && whole.items.length < limit) {
    const { items, next } = await read(whole.next, whole.items.length);
    whole.items.push(...items);
    whole.next = next;
  }
  return first;
}

/** JSON and YAML show `next` themselves. */
export function noteMore({ format }: Printer, { next }: Page<unknown>): void {
  if (next !== undefined && format !== 'json' && format !== 'yaml') note(`There are more: add --page ${quoted(next)}`);
}

export async function printList<N extends ListName>(
  { client, print }: Session,
  operation: N,
  input: Input<N> & Paging,
  columns: readonly Column<Item<N>>[],
  empty: string,
): Promise<void> {
  const page: Page<Item<N>> = await readPages(client, operation, input);
  await print.result(page, { rows: page.items, columns, empty });
  noteMore(print, page);
}
