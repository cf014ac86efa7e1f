import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ClaimRequest, Target } from '#contracts';
import { verb } from '../frame/define.js';
import { UsageError } from '../frame/errors.js';
import { online } from '../frame/session.js';
import { checked, readDocument } from '../input/document.js';
import { type Fields, nameOf, overlay, patched, removals } from '../input/fields.js';
import { DRY_RUN, IF_VERSION, TENANT, unset } from '../input/flags.js';
import { futureTime } from '../input/times.js';
import { integer, list, refOf, target } from '../input/values.js';
import { templateFields, withTemplateFlags } from './template.js';
import { printClaim } from './views.js';
import { conclude, type WaitFlags, withWaitFlags } from './waiting.js';

type RequestFlags = Fields & WaitFlags & { file?: string; tenant?: string; unset?: string[]; target?: Target | false };

export const NOW_FLAG = ['--now', 'Refuse, instead of queueing, unless the hosts can be had now'] as const;
export const WORKLOAD_FLAG = ['--workload-cluster <name>', 'The Cluster API Cluster whose pause it follows'] as const;

export const withTargetFlags = (command: Command): Command =>
  command
    .option('--target <cluster/namespace>', "Where it is mirrored (default: the tenant's only namespace)", target)
    .option('--no-target', 'Mirror it nowhere');

function classRef(text: string): ClaimRequest['class'] {
  const [, tenant, name] = /^(?:([^/]+)\/)?([^/]+)$/.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('It must be NAME or TENANT/NAME.');
  return { tenant, name };
}

const withRequestFlags = (command: Command): Command =>
  withWaitFlags(
    withTemplateFlags(command.option(...TENANT).option('-c, --count <n>', 'How many hosts, all or none', integer))
      .option('--class <[tenant/]name>', 'A class to start from', classRef)
      .option('--host <name>', 'Take only these hosts; repeat for more', list)
      .option('--priority <n>', "Orders the tenant's own claims; the highest goes first", integer)
      .option('--max-wait <duration>', 'Give up after queueing this long')
      .option(...WORKLOAD_FLAG)
      .option(...NOW_FLAG)
      .option(...DRY_RUN),
    'Ready',
  );

function requestFields(flags: RequestFlags): Fields {
  const { tenant, count, priority, maxWait, workloadCluster, dryRun } = flags;
  const named = { hostNames: flags.host, class: flags.class, wait: flags.now && false };
  return { tenant, count, priority, maxWait, workloadCluster, dryRun, ...named, ...templateFields(flags) };
}

export function define(claim: Command): void {
  withTargetFlags(
    withRequestFlags(
      verb(claim, 'create [name]', 'Ask for hosts, all or none', [
        'hostledger claim create web --count 3 -l rack=r1 --wait',
        'hostledger claim create etcd --count 3 --spread rack --lease 7d --dry-run',
        'hostledger claim create train --tenant team-a --pool gpu --min-gpus 8 --now',
      ]),
    ),
  )
    .option('--request-id <id>', 'A repeat under the same id makes no second claim')
    .action(
      online(async (session, name: string | undefined, flags: RequestFlags) => {
        const file = await readDocument(flags.file);
        const fields = overlay(file, {
          name: nameOf(name, file),
          ...requestFields(flags),
          target: flags.target === false ? null : flags.target,
          requestId: flags.requestId,
        });
        const input = await checked('claims.create', fields);
        await conclude(session, await session.client.claims.create(input), 'Ready', flags);
      }),
    );

  withRequestFlags(
    verb(
      claim,
      'update <name>',
      'Grow or shrink a claim; which hosts it asks for can change only while it is Pending',
      ['hostledger claim update web --count 5 --wait', 'hostledger claim update web --count 2 --shed r1-n03'],
    ),
  )
    .option('--shed <host>', 'The hosts to give up first when the count is lowered', list)
    .option(...unset('selector, lease or minimum.gpus'))
    .option(...IF_VERSION)
    .action(
      online(async (session, name: string, flags: RequestFlags) => {
        const { client } = session;
        let { ifVersion } = flags;
        const given = overlay(await readDocument(flags.file), { ...requestFields(flags), shed: flags.shed });
        const patch = overlay(given, removals(flags.unset));
        if (Object.keys(patch).every((field) => ['tenant', 'dryRun', 'wait'].includes(field))) {
          throw new UsageError('say what to change; --help lists the flags');
        }
        const ref = refOf(name);
        if ('name' in ref) nameOf(name, patch);
        // The broker replaces these fields whole, and a flag names only one part.
        for (const field of ['minimum', 'parameters'] as const) {
          if (patch[field] === undefined || patch[field] === null) continue;
          const current = await client.claims.get(await checked('claims.get', { ...ref, tenant: patch.tenant }));
          patch[field] = patched({ [field]: current[field] }, { [field]: patch[field] })[field] ?? null;
          // Otherwise a change that somebody makes meanwhile would be lost.
          if (patch.ifVersion === undefined) ifVersion ??= current.version;
        }
        const input = await checked('claims.update', overlay(patch, { ...ref, ifVersion }));
        await conclude(session, await client.claims.update(input), 'Ready', flags);
      }),
    );

  verb(claim, 'renew <name>', "Set when a claim's lease ends", [
    'hostledger claim renew web --lease 7d',
    'hostledger claim renew web --until "tomorrow 18:00"',
  ])
    .option(...TENANT)
    .addOption(new Option('--lease <duration>', 'This long from now, such as 90m or 7d').conflicts('until'))
    .option('--until <time>', 'At this time; UTC unless it has an offset', futureTime)
    .action(
      online(async ({ client, print }, name: string, given: { tenant?: string; lease?: string; until?: string }) => {
        const { until, ...flags } = given;
        if (!until && !flags.lease) throw new UsageError('give --lease or --until');
        await printClaim(print, await client.claims.update({ ...flags, ...refOf(name), expiresAt: until }));
      }),
    );
}
