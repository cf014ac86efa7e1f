import { type Command, InvalidArgumentError } from 'commander';
import type { ClaimRequest, Target } from '#contracts';
import type { Fields } from '../input/fields.js';
import { DRY_RUN, TENANT } from '../input/flags.js';
import { integer, list, target } from '../input/values.js';
import { templateFields, withTemplateFlags } from './template.js';
import { type WaitFlags, withWaitFlags } from './wait.js';

export type RequestFlags = Fields &
  WaitFlags & { file?: string; tenant?: string; unset?: string[]; target?: Target | false };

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

export const withRequestFlags = (command: Command): Command =>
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

export function requestFields(flags: RequestFlags): Fields {
  const { tenant, count, priority, maxWait, workloadCluster, dryRun } = flags;
  const named = { hostNames: flags.host, class: flags.class, wait: flags.now && false };
  return { tenant, count, priority, maxWait, workloadCluster, dryRun, ...named, ...templateFields(flags) };
}
