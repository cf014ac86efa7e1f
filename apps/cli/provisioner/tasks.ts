import type { Command } from 'commander';
import type { Task } from '#contracts';
import { verb } from '../command/define.js';
import { PAGE_ITEMS } from '../command/paging.js';
import { online } from '../command/session.js';
import type { Column } from '../output/table.js';
import { age } from '../output/text.js';

const columns: Column<Task>[] = [
  { title: 'host', value: ({ host }) => host.name },
  { title: 'pool', value: ({ host }) => host.pool },
  { title: 'action', value: ({ action }) => action },
  { title: 'since', value: ({ host }) => host.since, shown: ({ host }) => age(host.since) },
  { title: 'claim', value: ({ host: { claim } }) => claim && `${claim.tenant}/${claim.name}` },
];

export function define(host: Command): void {
  verb(host, 'tasks', `List up to ${PAGE_ITEMS} hosts that wait for a provisioner`, ['hostledger host tasks']).action(
    online(async ({ client, print }) => {
      const tasks = await client.tasks.list({ limit: PAGE_ITEMS });
      await print.result(tasks, { rows: tasks.items, columns, empty: 'No host waits for a provisioner.' });
    }),
  );
}
