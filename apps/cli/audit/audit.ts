import type { Command } from 'commander';
import type { Input } from '#client';
import { verb } from '../command/define.js';
import { withPaging } from '../command/paging.js';
import { online } from '../command/session.js';
import { UsageError } from '../errors.js';
import { withPeriod } from '../events/events.js';
import { OF_TENANT } from '../input/flags.js';
import { pastTime, TIME_HELP } from '../input/times.js';
import { integer } from '../input/values.js';
import { toJson } from '../output/formats.js';
import { write } from '../output/print.js';
import { custody, handovers, holders, snapshot, usage } from './queries.js';

const OF_POOL = ['--pool <name>', 'Only in this pool'] as const;

const withMachine = (command: Command): Command =>
  command
    .option('--mac <address>', 'The host that had this MAC then')
    .option('--bmc <address>', 'The host that had this BMC then; a bare IP address finds all behind it')
    .option('--serial <text>', 'The hosts that had this serial number then, or a disk with it');

const withMoment = (command: Command): Command =>
  command
    .option('--at <time>', `At this time, ${TIME_HELP}`, pastTime)
    .option('--position <n>', 'Just after this event', integer);

export function define(audit: Command): void {
  const question = (name: string, summary: string, examples: string[]): Command => verb(audit, name, summary, examples);

  const holdersOf = question('holders [host]', 'List who held a host, or what a claim or tenant held', [
    'hostledger audit holders r1-n01 --at "2026-03-01 14:30 +01:00"',
    'hostledger audit holders --mac 52:54:00:ab:00:01 --since 2026-03-01 --until 2026-04-01',
    'hostledger audit holders --tenant team-a --since 7d -o csv',
  ]);
  withPaging(withPeriod(withMoment(withMachine(holdersOf))))
    .option('--claim <name>', 'Only what claims of this name, or the one with this id, held')
    .option(...OF_TENANT)
    .action(
      online((session, host: string | undefined, flags: Input<'audit.holders'>) =>
        holders(session, { ...flags, host: host?.toLowerCase() }),
      ),
    );

  const custodyOf = question('custody [host]', 'Tell who had a host, who cleaned it, and what was forced', [
    'hostledger audit custody r1-n01',
    'hostledger audit custody --serial S4EVNX0N',
    'hostledger audit custody --bmc 192.0.2.10 --at 2026-03-01 -o csv',
  ]);
  withPaging(withPeriod(withMachine(custodyOf)))
    .option(
      '--at <time>',
      'Mean the host that had the name or address at this time (default: in the period, or now)',
      pastTime,
    )
    .action(
      online((session, host: string | undefined, flags: Input<'audit.custody'>) => {
        if ((host ?? flags.mac ?? flags.bmc ?? flags.serial) === undefined)
          throw new UsageError('name a host, or give --mac, --bmc or --serial');
        return custody(session, { ...flags, host: host?.toLowerCase() });
      }),
    );

  const handoversIn = question(
    'handovers',
    'List changes of tenant with no erasure or the old BMC password, and hosts retired unwiped',
    ['hostledger audit handovers --since 90d'],
  );
  withPaging(withPeriod(handoversIn))
    .option(...OF_POOL)
    .option('-t, --tenant <name>', 'Only from or to this tenant')
    .action(online((session, flags: Input<'audit.handovers'>) => handovers(session, flags)));

  const snapshotAt = question('snapshot', 'Show the fleet, a pool or a tenant as it was', [
    'hostledger audit snapshot --at 2026-03-01 --tenant team-a',
    'hostledger audit snapshot --position 4200 --totals',
  ]);
  withPaging(withMoment(snapshotAt))
    .option(...OF_POOL)
    .option(...OF_TENANT)
    .option('--state <state>', 'Only hosts that were in this state, such as Dirty')
    .option('--totals', 'Count the hosts by pool, state and tenant')
    .action(online((session, flags: Input<'audit.snapshot'>) => snapshot(session, flags)));

  const usageIn = question('usage', 'Sum host-hours per tenant and pool', [
    'hostledger audit usage --since 2026-03 --until 2026-04 -o csv',
    'hostledger audit usage --since 7d --label rack --step 1d',
  ]);
  withPaging(withPeriod(usageIn))
    .option(...OF_POOL)
    .option(...OF_TENANT)
    .option('--label <key>', 'Also per value that this label had at the time')
    .option('--step <duration>', 'Also per stretch of this length from --since, such as 1d')
    .action(online((session, flags: Input<'audit.usage'>) => usage(session, flags)));

  question('checkpoint', "Print a signed statement of the ledger's last event, to keep", [
    'hostledger audit checkpoint >> checkpoints.jsonl',
  ]).action(
    online(async ({ client, print }) => {
      const checkpoint = await client.audit.checkpoint();
      // A checkpoint is meant to be saved to a file, so the default output is JSON too.
      await (print.isForPeople ? write(toJson(checkpoint, 0)) : print.result(checkpoint));
    }),
  );
}
