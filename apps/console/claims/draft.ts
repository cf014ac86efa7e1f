import { durationText, type Input } from '#contracts';

export const NO_NAMESPACE = 'None';

export const PREEMPTIBLE = 'Yes';

/** The form's fields, as typed. */
export type Draft = Partial<
  Record<
    | 'tenant'
    | 'name'
    | 'count'
    | 'pool'
    | 'class'
    | 'selector'
    | 'cpus'
    | 'memoryGiB'
    | 'gpus'
    | 'spread'
    | 'maxPerValue'
    | 'lease'
    | 'start'
    | 'until'
    | 'preemptible'
    | 'priority'
    | 'target',
    string
  >
>;

export type ClaimInput = Omit<Input<'claims.create'>, 'name'>;

const text = (typed: string | undefined): string | undefined => typed?.trim() || undefined;
const amount = (typed: string | undefined, unit = 1): number | undefined => (typed ? Number(typed) * unit : undefined);

function targetOf(typed: string | undefined): ClaimInput['target'] {
  if (typed === NO_NAMESPACE) return null;
  const [cluster, namespace] = typed?.split('/') ?? [];
  return cluster && namespace ? { cluster, namespace } : undefined;
}

/** The form's times are in UTC, and have no zone. */
const msOf = (typed: string | undefined): number => Date.parse(`${typed}Z`);

/** A time from a URL, as the form shows it. */
export const typedTime = (time = ''): string | undefined =>
  Number.isNaN(Date.parse(time)) ? undefined : new Date(time).toISOString().slice(0, 19);

/** A booking's end stands for its lease. One that is not after the start gives no lease, which the broker refuses. */
function windowOf({ start, until, lease }: Draft): Pick<ClaimInput, 'startAt' | 'lease'> {
  if (!start) return { lease: text(lease) };
  return {
    startAt: new Date(msOf(start)).toISOString(),
    lease: until ? text(durationText(msOf(until) - msOf(start))) : text(lease),
  };
}

export function requestOf(draft: Draft): ClaimInput {
  const minimum = { cpus: amount(draft.cpus), memoryMiB: amount(draft.memoryGiB, 1024), gpus: amount(draft.gpus) };
  const [owner, className] = draft.class?.split('/') ?? [];
  const label = text(draft.spread);
  return {
    tenant: text(draft.tenant),
    count: amount(draft.count),
    pool: text(draft.pool),
    class: className ? { tenant: owner, name: className } : undefined,
    selector: text(draft.selector),
    minimum: Object.values(minimum).some((least) => least !== undefined) ? minimum : undefined,
    spread: label ? { label, maxPerValue: amount(draft.maxPerValue) ?? 1 } : undefined,
    ...windowOf(draft),
    preemptible: draft.preemptible === PREEMPTIBLE || undefined,
    priority: amount(draft.priority),
    target: targetOf(draft.target),
  };
}
