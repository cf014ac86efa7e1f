import { MultiMap } from '../collections/multi-map.js';
import type { ClaimRecord, HostRecord } from '../model/records.js';
import type { State } from '../model/state.js';
import type { Term } from '../selectors/selector.js';
import { Candidates } from './candidates.js';
import { type Filter, filterKey, filterOf, matchesFilter } from './filter.js';

/** Sets that no claim waits on stay for the next claim of their shape, up to this many sets and hosts in them. */
const IDLE_SETS = 256;
const IDLE_HOSTS = 4_000_000;

/** Something that every matching host has, by which both those hosts and the filter can be looked up. */
interface Anchor {
  tokens: string[];
  hostIds: Iterable<string>[] | 'all';
}

function anchorOfTerm(state: State, { key, operator, values }: Term): (Anchor & { size: number }) | undefined {
  if (operator === 'NotIn' || operator === 'DoesNotExist') return undefined;
  const index = state.hostIndexes.labels.get(key) ?? new MultiMap<string, string>();
  const distinct = [...new Set(values)];
  const hostIds =
    operator === 'In' ? distinct.map((value) => index.get(value)) : [...index.entries()].map(([, ids]) => ids);
  const tokens = operator === 'In' ? distinct.map((value) => `${key}=${value}`) : [`${key}=*`];
  return { tokens, hostIds, size: hostIds.reduce((sum, ids) => sum + ids.size, 0) };
}

function anchorOf(state: State, filter: Filter): Anchor {
  if (filter.hostIds) return { tokens: [...filter.hostIds], hostIds: [filter.hostIds] };
  const anchors = filter.terms.flatMap((term) => anchorOfTerm(state, term) ?? []);
  return anchors.sort((a, b) => a.size - b.size)[0] ?? { tokens: [filter.poolId], hostIds: 'all' };
}

/** Every host that matches, found through the narrowest index. */
export function* hostsMatching(state: State, filter: Filter, anchor = anchorOf(state, filter)): Generator<HostRecord> {
  if (anchor.hostIds === 'all') {
    for (const host of state.hosts.all()) if (matchesFilter(filter, host)) yield host;
    return;
  }
  for (const ids of anchor.hostIds) {
    for (const id of ids) {
      const host = state.hosts.get(id);
      if (host && matchesFilter(filter, host)) yield host;
    }
  }
}

/** The sets of candidates in use, and for any host the few sets that it can be in. */
export class CandidateCache {
  readonly #entries = new Map<string, { candidates: Candidates; tokens: string[] }>();
  readonly #byToken = new MultiMap<string, Candidates>();
  readonly #idle = new Set<Candidates>();

  constructor(private readonly state: State) {}

  /** The first claim of a shape pays for finding its hosts; from then on only changes cost anything. */
  of(claim: ClaimRecord): Candidates {
    const key = filterKey(this.state, claim);
    const known = this.#entries.get(key);
    if (known) return known.candidates;
    this.#evict();
    const candidates = new Candidates(key, filterOf(this.state, claim));
    const anchor = anchorOf(this.state, candidates.filter);
    for (const host of hostsMatching(this.state, candidates.filter, anchor)) candidates.toggle(host, true);
    for (const token of anchor.tokens) this.#byToken.add(token, candidates);
    this.#entries.set(key, { candidates, tokens: anchor.tokens });
    this.#idle.add(candidates);
    return candidates;
  }

  setInUse(candidates: Candidates, inUse: boolean): void {
    this.#idle[inUse ? 'delete' : 'add'](candidates);
  }

  containing(host: HostRecord): Candidates[] {
    const found: Candidates[] = [];
    if (this.#entries.size === 0) return found;
    const look = (token: string): void => {
      for (const candidates of this.#byToken.get(token))
        if (matchesFilter(candidates.filter, host)) found.push(candidates);
    };
    look(host.spec.poolId);
    // Most fleets have claims of few shapes, and often none that looks at a name or a label.
    if (this.#byToken.size === 1 && this.#byToken.get(host.spec.poolId).size > 0) return found;
    look(host.id);
    for (const [key, value] of Object.entries(host.spec.labels ?? {})) {
      look(`${key}=${value}`);
      look(`${key}=*`);
    }
    return found;
  }

  #evict(): void {
    let hosts = 0;
    for (const candidates of this.#idle) hosts += candidates.free;
    for (const candidates of this.#idle) {
      if (this.#idle.size < IDLE_SETS && hosts < IDLE_HOSTS) return;
      for (const token of this.#entries.get(candidates.key)?.tokens ?? []) this.#byToken.delete(token, candidates);
      this.#entries.delete(candidates.key);
      this.#idle.delete(candidates);
      hosts -= candidates.free;
    }
  }
}
