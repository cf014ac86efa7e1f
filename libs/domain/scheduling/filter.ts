import { type HostSpec, isSameArch, type Minimum, type Selector, type StoredTemplate } from '#contracts';
import type { ClaimRecord, HostRecord } from '../model/records.js';
import type { State } from '../model/state.js';
import { matchesPacked, type PackedTerm, packedTerms } from '../selectors/packed.js';
import { labelOf } from '../selectors/selector.js';
import { metal3Refusal } from './metal3-refusal.js';

/** A field of the claim's request, or else of its class. */
export const ruleOf = <K extends 'spread' | 'together' | 'lease'>(
  { request, template }: Pick<ClaimRecord, 'request' | 'template'>,
  key: K,
): StoredTemplate[K] => request[key] ?? template?.[key];

/** What decides which hosts of a pool would do for a claim. It refers to the claim's own values, and copies none. */
export type Rules = readonly [
  selector: Selector | undefined,
  classSelector: Selector | undefined,
  reach: Selector | undefined,
  minimum: Minimum | undefined,
  classMinimum: Minimum | undefined,
  hostIds: readonly string[] | undefined,
  handOff: boolean,
  togetherLabel: string | undefined,
  spreadLabel: string | undefined,
];

export const rulesOf = (state: State, claim: ClaimRecord): Rules => [
  claim.request.selector,
  claim.template?.selector,
  state.clusters.get(claim.target?.clusterId)?.spec.hostSelector,
  claim.request.minimum,
  claim.template?.minimum,
  claim.request.hostIds,
  claim.handOff ?? false,
  ruleOf(claim, 'together')?.label,
  ruleOf(claim, 'spread')?.label,
];

/** The selector of a class or a cluster, which is parsed and matched once for all its claims. */
export interface SharedSelector {
  id: number;
  terms: readonly PackedTerm[];
}

export const meets = (hardware: HostSpec['hardware'], minimum: Minimum): boolean =>
  (hardware?.gpus ?? 0) >= (minimum.gpus ?? 0) &&
  (hardware?.memoryMiB ?? 0) >= (minimum.memoryMiB ?? 0) &&
  (hardware?.cpus ?? 0) >= (minimum.cpus ?? 0) &&
  (hardware?.diskGiB ?? 0) >= (minimum.diskGiB ?? 0) &&
  (minimum.arch === undefined || isSameArch(hardware?.arch, minimum.arch));

/** Which hosts of its pool would do for a claim, whatever their state. A claim narrows its class: both must hold. */
export class Filter {
  readonly minimums: readonly Minimum[];
  readonly hostIds: readonly string[] | undefined;
  readonly handOff: boolean;
  readonly togetherLabel: string | undefined;
  readonly spreadLabel: string | undefined;
  readonly takesAny: boolean;
  #terms: readonly PackedTerm[] | undefined;

  constructor(
    readonly id: number,
    readonly rules: Rules,
    readonly shared: readonly SharedSelector[],
  ) {
    [, , , , , this.hostIds, this.handOff, this.togetherLabel, this.spreadLabel] = rules;
    this.minimums = [rules[3], rules[4]].filter((minimum) => minimum !== undefined);
    this.takesAny = rules.every((rule) => !rule);
  }

  /** Of the claim's own selector. They are parsed on first use, which falls within a turn's budget. */
  get terms(): readonly PackedTerm[] {
    return (this.#terms ??= packedTerms(this.rules[0]));
  }

  /** How many terms `matches` may try. */
  get size(): number {
    const named = (this.hostIds?.length ?? 0) >>> 2;
    return this.shared.reduce((sum, { terms }) => sum + terms.length, 1 + named + this.terms.length);
  }

  matches({ id, spec }: HostRecord): boolean {
    const { labels } = spec;
    return (
      matchesPacked(this.terms, labels) &&
      this.shared.every(({ terms }) => matchesPacked(terms, labels)) &&
      this.minimums.every((minimum) => meets(spec.hardware, minimum)) &&
      (this.togetherLabel === undefined || labelOf(labels, this.togetherLabel) !== undefined) &&
      (this.spreadLabel === undefined || labelOf(labels, this.spreadLabel) !== undefined) &&
      (this.hostIds?.includes(id) ?? true) &&
      (!this.handOff || metal3Refusal(spec) === undefined)
    );
  }
}
