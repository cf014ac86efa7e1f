import type { Command } from 'commander';
import type { Input } from '#client';
import { verb } from '../command/define.js';
import { printList } from '../command/paging.js';
import { online } from '../command/session.js';
import { FILE_FLAG } from '../input/document.js';
import { unset } from '../input/flags.js';
import { oneOf } from '../input/values.js';
import { ID, NAME } from '../output/cells.js';
import { capacityColumns } from '../status/capacity.js';
import { defineResource } from './resource.js';

export function define(pool: Command): void {
  defineResource(pool, {
    kind: 'pools',
    sample: 'gpu',
    examples: ['hostledger pool apply gpu --max-lease 30d --provisioning', 'hostledger pool apply lab --cleaning none'],
    columns: [
      NAME,
      { title: 'cleaning', value: (one) => one.cleaning },
      { title: 'provisioning', value: (one) => one.provisioning },
      { title: 'max lease', value: (one) => one.maxLease },
      { title: 'lease grace', value: (one) => one.leaseGrace, wide: true },
      { title: 'keep after', value: (one) => one.keepAfter },
      { title: 'keep for', value: (one) => one.keepFor },
      ID,
    ],
    withFlags: (apply) =>
      apply
        .option(...FILE_FLAG)
        .option('--cleaning <rule>', 'required (the default), metal3 or none', oneOf(['required', 'metal3', 'none']))
        .option('--provisioning', 'A provisioner sets hosts up before a claim is Ready')
        .option('--no-provisioning', 'None does')
        .option('--max-lease <duration>', 'The longest lease, such as 30d')
        .option(
          '--lease-grace <duration>',
          'How long a claim keeps its hosts after its lease (default: a tenth of it, at most 1d)',
        )
        .option('--keep-after <duration>', 'How long a large claim waits before freed hosts are kept for it')
        .option('--keep-for <duration>', 'How long they are kept at most')
        .option(...unset('maxLease or leaseGrace')),
    changes: ({ cleaning, provisioning, maxLease, leaseGrace, keepAfter, keepFor }) => ({
      cleaning,
      provisioning,
      maxLease,
      leaseGrace,
      keepAfter,
      keepFor,
    }),
  });

  verb(pool, 'capacity', 'Count the hosts of each pool, or how many a tenant could still get', [
    'hostledger pool capacity --tenant team-a',
  ])
    .option('-t, --tenant <name>', 'As this tenant sees it')
    .action(
      online(async (session, flags: Input<'pools.capacity'>) => {
        const forTenant = flags.tenant !== undefined || (await session.client.principals.self()).role === 'tenant';
        await printList(session, 'pools.capacity', flags, capacityColumns(forTenant), 'No pool was found.');
      }),
    );
}
