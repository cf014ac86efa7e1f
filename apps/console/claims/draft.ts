import type { Input } from '#contracts';

export const NO_NAMESPACE = 'None';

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
    lease: text(draft.lease),
    priority: amount(draft.priority),
    target: targetOf(draft.target),
  };
}
