import type { HostSpec, ImportOutcome } from '#contracts';
import { same } from '../collections/same.js';
import { quarantineOf } from '../model/blocks.js';
import type { Steps } from '../model/rule.js';
import type { State } from '../model/state.js';
import { chassisWarnings } from './chassis.js';
import { isAccepted, type Draft } from './draft.js';
import { inSteps, quarantineReasonOf, type Plan } from './plan.js';

export interface ImportReport {
  outcomes: ImportOutcome[];
  warnings: string[];
}

type Changes = NonNullable<ImportOutcome['changes']>;

const isGroup = (value: unknown): value is object | undefined =>
  value === undefined || (typeof value === 'object' && value !== null && !Array.isArray(value));

function differences(from: unknown, to: unknown, field: string): Changes {
  if (same(from, to)) return [];
  if (field.includes('.') || !isGroup(from) || !isGroup(to)) return [{ field, from, to }];
  const [before, after] = [new Map(Object.entries(from ?? {})), new Map(Object.entries(to ?? {}))];
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((key) =>
    differences(before.get(key), after.get(key), field ? `${field}.${key}` : key),
  );
}

function outcomeOf(state: State, draft: Draft, showHosts: boolean): ImportOutcome {
  const { entry, known, adopted, refusal } = draft;
  const source = { name: entry.host.name, file: entry.file, line: entry.line };
  if (!isAccepted(draft)) {
    const { code, messages, conflicts } = refusal!;
    return { ...source, action: 'refused', code, message: messages.join('; '), conflicts };
  }
  const quarantined = quarantineReasonOf(draft);
  const credentialsName = entry.hasPassword ? draft.spec.bmc?.credentialsName : undefined;
  const outcome = { ...source, quarantined, adopted, credentialsName };
  const shown = ({ poolId, ...spec }: HostSpec): ImportOutcome['host'] => ({
    pool: state.pools.of(poolId).name,
    ...spec,
  });
  if (!known) return { ...outcome, action: 'created', host: showHosts ? shown(draft.spec) : undefined };
  const changes = draft.spec === known.spec ? [] : differences(shown(known.spec), shown(draft.spec), '');
  const from = quarantineOf(known)?.reason;
  if (quarantined && from) changes.push({ field: 'quarantine', from, to: `${quarantined}; ${from}` });
  else if (quarantined ?? adopted)
    changes.push({ field: 'state', from: known.state, to: adopted ? 'Bound' : 'Quarantined' });
  return changes.length > 0 ? { ...outcome, action: 'updated', changes } : { ...outcome, action: 'unchanged' };
}

export function* reportOf(state: State, { drafts, adoptions }: Plan, showHosts = false): Steps<ImportReport> {
  const outcomes: ImportOutcome[] = [];
  yield* inSteps(drafts, (draft) => outcomes.push(outcomeOf(state, draft, showHosts)));
  return { outcomes, warnings: [...(adoptions?.warnings() ?? []), ...(yield* chassisWarnings(state, drafts))] };
}
