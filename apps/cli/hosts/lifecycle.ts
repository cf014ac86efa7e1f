import type { Command } from 'commander';
import type { Input } from '#client';
import { type Confirmable, YES } from '../command/confirm.js';
import { verb } from '../command/define.js';
import { online } from '../command/session.js';
import { UsageError } from '../errors.js';
import { IF_VERSION, REASON } from '../input/flags.js';
import { futureTime, pastTime } from '../input/times.js';
import { integer, oneOf, pairs, refOf } from '../input/values.js';
import { when } from '../output/cells.js';
import { afterAsking, chosen, withSelection } from './selection.js';
import { printHost, printMaintenanceEnded, printOneOrMany, printState } from './views.js';

const FAILURE = ['--failure <text>', 'It failed, for this reason: quarantine the host'] as const;

export function define(host: Command): void {
  withSelection(
    verb(host, 'maintain [name]', 'Start or end maintenance: no new claim gets the host, and its holder keeps it', [
      'hostledger host maintain -l rack=r1 --reason "new switch" --dry-run',
      'hostledger host maintain -l rack=r7 --reason "new switch" --from "tomorrow 18:00" --until "tomorrow 22:00"',
      'hostledger host maintain r1-n01 --end',
    ]),
  )
    .option(...REASON)
    .option(
      '--from <time>',
      'Plan it for this time, or with --end cancel that plan; UTC unless it has an offset',
      futureTime,
    )
    .option('--until <time>', 'It then ends by itself', futureTime)
    .option('--end', 'End the one that was started with this name, or with this selector and pool')
    .option('--all', 'With --end: end every maintenance of these hosts, however it was started')
    .action(
      online(async ({ client, print }, name: string | undefined, given: Input<'hosts.maintain'> & { end?: true }) => {
        const { end, ...flags } = given;
        if (!end && flags.all) throw new UsageError('--all goes with --end');
        if (end && flags.until) throw new UsageError('--until does not go with --end');
        if (!end && flags.reason === undefined) throw new UsageError('give a --reason, or --end');
        const result = await client.hosts.maintain({ ...flags, ...chosen(name, flags), maintenance: !end });
        const isAhead = flags.from !== undefined && Date.parse(flags.from) > Date.now();
        if (end && isAhead)
          await printOneOrMany(print, result, `not due for maintenance at ${when(flags.from)}`, flags.dryRun);
        else if (end) await printMaintenanceEnded(print, result, flags.dryRun);
        else {
          const outcome = isAhead ? `due for maintenance from ${when(flags.from)}` : 'in maintenance';
          await printOneOrMany(
            print,
            result,
            flags.until ? `${outcome} until ${when(flags.until)}` : outcome,
            flags.dryRun,
          );
        }
      }),
    );

  withSelection(
    verb(host, 'quarantine [name]', 'Take hosts out of use; a held one, once it is released', [
      'hostledger host quarantine r1-n01 --reason "DIMM 3 fails"',
      'hostledger host quarantine -l rack=r1 --reason "water leak" --dry-run',
    ]),
  )
    .requiredOption(...REASON)
    .option(...YES)
    .action(
      online(async ({ client, print }, name: string | undefined, flags: Input<'hosts.quarantine'> & Confirmable) => {
        const found = await afterAsking(
          name,
          flags,
          client.hosts.quarantine,
          (hosts) => `This quarantines ${hosts}. One that nobody holds comes back only through a wipe:`,
        );
        if (!('id' in found)) return printOneOrMany(print, found, 'quarantined', flags.dryRun);
        if (!found.claim) return printOneOrMany(print, found, found.state, flags.dryRun);
        await printHost(print, found, [
          `Host ${found.name} ${flags.dryRun ? 'would' : 'will'} be Quarantined once claim ${found.claim.name} lets go`,
        ]);
      }),
    );

  withSelection(
    verb(
      host,
      'restore [name]',
      "Bring quarantined or retired hosts back as Dirty, or cancel a held host's quarantine",
      [
        'hostledger host restore r1-n01 --reason "DIMM replaced"',
        'hostledger host restore --pool gpu --since 1h --dry-run',
      ],
    ),
  )
    .option('--since <time>', 'Only hosts that were retired or quarantined since then, such as 1h', pastTime)
    .option('--even-in-use', 'Also hosts that were quarantined because somebody may be using them')
    .option(...REASON)
    .option(...YES)
    .action(
      online(async ({ client, print }, name: string | undefined, flags: Input<'hosts.restore'> & Confirmable) => {
        const found = await afterAsking(
          name,
          flags,
          client.hosts.restore,
          (hosts) =>
            `This restores ${hosts}. Each that nobody holds becomes Dirty, and a provisioner may wipe it at once:`,
        );
        if (!('id' in found) || flags.dryRun) return printOneOrMany(print, found, 'restored', flags.dryRun);
        if (found.claim) {
          const rest = found.quarantine ? [`It still has a Recovery block: ${found.quarantine.reason}`] : [];
          return printHost(print, found, [
            `The quarantine of ${found.name} is cancelled; its holder keeps it`,
            ...rest,
          ]);
        }
        const rotation = found.needsNewCredentials
          ? ` --credentials-version ${(found.bmc?.credentialsVersion ?? 0) + 1}`
          : '';
        await printHost(print, found, [
          `Host ${found.name} is ${found.state}. A provisioner will wipe it; or do that yourself${rotation && ', change its BMC password'}, and run:`,
          `  hostledger host cleaned ${name} --release-id ${found.releaseId} --method METHOD${rotation}`,
        ]);
      }),
    );

  withSelection(
    verb(host, 'vouch [name]', "End a recovery's quarantine of hosts that you know were not given out", [
      'hostledger host vouch -l rack=r1 --reason "powered off since before the backup" --dry-run',
    ]),
  )
    .requiredOption(...REASON)
    .option(...YES)
    .action(
      online(async ({ client, print }, name: string | undefined, flags: Input<'hosts.vouch'> & Confirmable) => {
        const found = await afterAsking(
          name,
          flags,
          client.hosts.vouch,
          (hosts) => `This vouches for ${hosts}. Each that nobody holds may then be wiped or given out:`,
        );
        await printOneOrMany(print, found, 'vouched for', flags.dryRun);
      }),
    );

  verb(host, 'provisioned <name>', 'Report that a bound host is set up', [
    'hostledger host provisioned r1-n01 --binding-id ID --detail address=192.0.2.101',
  ])
    .requiredOption('--binding-id <id>', 'As `host get` showed it when the work began')
    .option('--detail <key=value>', 'What to tell the tenant; repeat for more', pairs)
    .option(...FAILURE)
    .action(
      online(
        async (
          { client, print },
          name: string,
          given: Input<'hosts.provisioned'> & { detail?: Record<string, string> },
        ) => {
          const { detail, ...flags } = given;
          await printState(print, await client.hosts.provisioned({ ...flags, ...refOf(name), details: detail }));
        },
      ),
    );

  verb(host, 'cleaned <name>', 'Report that a dirty host is wiped', [
    'hostledger host cleaned r1-n01 --release-id ID --method nvme-format --evidence "ticket 4711"',
  ])
    .requiredOption('--release-id <id>', 'As `host get` or `status` showed it when the cleaning began')
    .option(
      '--kind <kind>',
      'erasure (the default); metadata or none if the data is still there',
      oneOf(['erasure', 'metadata', 'none']),
    )
    .option('--method <text>', 'How it was wiped')
    .option('--evidence <text>', 'What shows it')
    .option('--credentials-version <n>', 'The new version, if the BMC password was changed', integer)
    .option(...FAILURE)
    .action(
      online(async ({ client, print }, name: string, flags: Input<'hosts.cleaned'>) =>
        printState(print, await client.hosts.cleaned({ ...flags, ...refOf(name) })),
      ),
    );

  verb(host, 'release <name>', 'Force a Releasing host free of a cluster that cannot let go', [
    'hostledger host release r1-n01 --reason "the cluster is lost"',
  ])
    .requiredOption(...REASON)
    .option(...IF_VERSION)
    .action(
      online(async ({ client, print }, name: string, flags: Input<'hosts.release'>) =>
        printState(print, await client.hosts.release({ ...flags, ...refOf(name) })),
      ),
    );

  withSelection(
    verb(host, 'retire [name]', 'Remove hosts from the fleet, and free their names and addresses', [
      'hostledger host retire -l rack=r1 --reason "end of life" --dry-run',
    ]),
  )
    .requiredOption(...REASON)
    .option(...YES)
    .action(
      online(async ({ client, print }, name: string | undefined, flags: Input<'hosts.retire'> & Confirmable) => {
        const found = await afterAsking(name, flags, client.hosts.retire, (hosts) => `This retires ${hosts}:`);
        await printOneOrMany(print, found, 'Retired', flags.dryRun);
      }),
    );
}
