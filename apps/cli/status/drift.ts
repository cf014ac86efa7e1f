import type { Command } from 'commander';
import type { Input } from '#client';
import type { Drift } from '#contracts';
import { leaf } from '../command/define.js';
import { noteMore, readPages, withPaging } from '../command/paging.js';
import { online } from '../command/session.js';
import type { Column } from '../output/table.js';
import { age } from '../output/text.js';

const columns: Column<Drift>[] = [
  { title: 'kind', value: ({ kind }) => kind },
  { title: 'cluster', value: ({ cluster }) => cluster },
  { title: 'namespace', value: ({ namespace }) => namespace },
  { title: 'name', value: ({ name }) => name },
  { title: 'host', value: ({ host }) => host },
  { title: 'since', value: ({ since }) => since },
  { title: 'message', value: ({ message }) => message },
  { title: 'command', value: ({ command }) => command },
];

const linesOf = ({ kind, cluster, namespace, name, since, message, command }: Drift): string[] => [
  `${kind} ${[cluster, namespace, name].filter(Boolean).join('/')}${since ? `, for ${age(since)}` : ''}: ${message}`,
  `  ${command}`,
];

export function define(drift: Command): void {
  withPaging(leaf(drift, ['hostledger drift', 'hostledger drift --cluster prod -o json']))
    .option('--cluster <name>', 'Only this cluster')
    .action(
      online(async ({ client, print }, flags: Input<'drift.list'>) => {
        const page = await readPages(client, 'drift.list', flags);
        const lines = page.items.length > 0 ? page.items.flatMap(linesOf) : ['No agent has reported any drift.'];
        await print.result(page, { rows: page.items, columns, lines });
        noteMore(print, page);
      }),
    );
}
