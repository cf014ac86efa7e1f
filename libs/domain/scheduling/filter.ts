import { type HostSpec, isSameArch, type Minimum, type StoredTemplate } from '#contracts';
import type { ClaimRecord, HostRecord } from '../model/records.js';
import type { State } from '../model/state.js';
import { labelOf, matchesTerms, parseSelector, type Term } from '../selectors/selector.js';
import { metal3Refusal } from './metal3-refusal.js';

/** Which hosts would do for a claim, whatever their state. Claims with one filter share one set of candidates. */
export interface Filter {
  poolId: string;
  terms: Term[];
  minimums: Minimum[];
  hostIds?: ReadonlySet<string>;
  handOff: boolean;
  togetherLabel?: string;
  spreadLabel?: string;
}

/** A field of the claim's request, or else of its class. */
export const ruleOf = <K extends 'spread' | 'together' | 'lease'>(
  { request, template }: Pick<ClaimRecord, 'request' | 'template'>,
  key: K,
): StoredTemplate[K] => request[key] ?? template?.[key];

const reachOf = (state: State, claim: ClaimRecord): StoredTemplate['selector'] =>
  state.clusters.get(claim.target?.clusterId)?.spec.hostSelector;

/** Equal for claims with the same filter, and far cheaper than parsing their selectors. */
export function filterKey(state: State, claim: ClaimRecord): string {
  const { request, template } = claim;
  const rules = [
    request.selector,
    template?.selector,
    reachOf(state, claim),
    request.minimum,
    template?.minimum,
    request.hostIds,
    claim.handOff,
    ruleOf(claim, 'together')?.label,
    ruleOf(claim, 'spread')?.label,
  ];
  return rules.every((rule) => rule === undefined) ? claim.poolId : claim.poolId + JSON.stringify(rules);
}

/** A claim narrows its class: both selectors and both minimums must hold. */
export function filterOf(state: State, claim: ClaimRecord): Filter {
  const { request, template } = claim;
  return {
    poolId: claim.poolId,
    terms: [request.selector, template?.selector, reachOf(state, claim)].flatMap((selector) => parseSelector(selector)),
    minimums: [request.minimum, template?.minimum].filter((minimum) => minimum !== undefined),
    hostIds: request.hostIds && new Set(request.hostIds),
    handOff: claim.handOff ?? false,
    togetherLabel: ruleOf(claim, 'together')?.label,
    spreadLabel: ruleOf(claim, 'spread')?.label,
  };
}

const meets = ({ hardware = {} }: HostSpec, minimum: Minimum): boolean =>
  (hardware.gpus ?? 0) >= (minimum.gpus ?? 0) &&
  (hardware.memoryMiB ?? 0) >= (minimum.memoryMiB ?? 0) &&
  (hardware.cpus ?? 0) >= (minimum.cpus ?? 0) &&
  (hardware.diskGiB ?? 0) >= (minimum.diskGiB ?? 0) &&
  (minimum.arch === undefined || isSameArch(hardware.arch, minimum.arch));

export function matchesFilter(filter: Filter, { id, spec, state }: HostRecord): boolean {
  return (
    spec.poolId === filter.poolId &&
    state !== 'Retired' &&
    (filter.hostIds?.has(id) ?? true) &&
    filter.minimums.every((minimum) => meets(spec, minimum)) &&
    matchesTerms(filter.terms, spec.labels) &&
    (filter.togetherLabel === undefined || labelOf(spec.labels, filter.togetherLabel) !== undefined) &&
    (filter.spreadLabel === undefined || labelOf(spec.labels, filter.spreadLabel) !== undefined) &&
    (!filter.handOff || metal3Refusal(spec) === undefined)
  );
}
