import { type Command, InvalidArgumentError } from 'commander';
import type { ClaimRequest, Target } from '#contracts';
import { type Fields, overlay } from '../input/fields.js';
import { DRY_RUN, TENANT } from '../input/flags.js';
import { integer, list, target } from '../input/values.js';
import { templateFields, withTemplateFlags } from './template.js';
import { type WaitFlags, withWaitFlags } from './wait.js';
import { leaseUntil, type WindowFlags, windowOf, withWindowFlags } from './window.js';

export type RequestFlags = Fields &
  WindowFlags &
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

/** Adds the flags that say which hosts are wanted, and when. */
export const withDemandFlags = (command: Command): Command =>
  withWindowFlags(
    withTemplateFlags(command.option(...TENANT).option('-c, --count <n>', 'How many hosts, all or none', integer)),
  )
    .option('--class <[tenant/]name>', 'A class to start from', classRef)
    .option('--host <name>', 'Take only these hosts; repeat for more', list);

export const withRequestFlags = (command: Command): Command =>
  withWaitFlags(
    withDemandFlags(command)
      .option('--preemptible', 'Also use booked, kept and borrowed hosts, and give them up when they are needed')
      .option('--priority <n>', "Orders the tenant's own claims; the highest goes first", integer)
      .option('--max-wait <duration>', 'Give up after queueing this long')
      .option(...WORKLOAD_FLAG)
      .option(...NOW_FLAG)
      .option(...DRY_RUN),
    'Ready',
  );

export function requestFields(flags: RequestFlags): Fields {
  const { tenant, count, priority, preemptible, maxWait, workloadCluster, dryRun } = flags;
  const named = { hostNames: flags.host, class: flags.class, wait: flags.now && false };
  return { tenant, count, priority, preemptible, maxWait, workloadCluster, dryRun, ...named, ...templateFields(flags) };
}

/** The request of a claim that does not exist yet: a file's fields, with the flags laid over them. */
export function newRequest(file: Fields, flags: RequestFlags): Fields {
  const { startAt, until } = windowOf(flags);
  const target = flags.target === false ? null : flags.target;
  const fields = overlay(file, { ...requestFields(flags), startAt, target });
  return until ? { ...fields, lease: leaseUntil(fields.startAt, until) } : fields;
}
