import { jsonBytes, limits, type Selector } from '#contracts';
import { compareJson } from '../../collections/compare-json.js';
import { RecentMap } from '../../collections/recent-map.js';
import { sortedMap } from '../../collections/sorted-map.js';
import { packedTerms } from '../../selectors/packed.js';
import { Filter, type Rules, type SharedSelector } from '../filter.js';

/** So many filters that no claim waits on stay for the next claim with their rules, if they are small. */
const IDLE_FILTERS = 256;
const SHARED_TEXTS = 256;

interface Entry {
  filter: Filter;
  users: number;
  isSmall?: boolean;
}

/** One filter for all claims with the same rules, so that they share a queue and a set of matching hosts. */
export class Filters {
  readonly #entries = sortedMap<Rules, Entry>(compareJson);
  readonly #byFilter = new Map<Filter, Entry>();
  readonly #idle = new Set<Entry>();
  readonly #texts = new RecentMap<string, SharedSelector>(SHARED_TEXTS);
  readonly #objects = new WeakMap<object, SharedSelector>();
  #ids = 0;

  /** Each call needs a `release`. */
  acquire(rules: Rules): Filter {
    let entry = this.#entries.get(rules);
    if (!entry) {
      entry = { filter: this.make(rules), users: 0 };
      this.#entries.set(rules, entry);
      this.#byFilter.set(entry.filter, entry);
    }
    if (entry.users++ === 0) this.#idle.delete(entry);
    return entry.filter;
  }

  release(filter: Filter): void {
    const entry = this.#byFilter.get(filter)!;
    if (--entry.users > 0) return;
    if (!(entry.isSmall ??= isSmall(filter))) return this.#forget(entry);
    this.#idle.add(entry);
    if (this.#idle.size > IDLE_FILTERS) this.#forget(this.#idle.values().next().value!);
  }

  /** For one question, and not kept. */
  make(rules: Rules): Filter {
    const shared = [rules[1], rules[2]].flatMap((selector) => (selector ? this.#shared(selector) : []));
    return new Filter(++this.#ids, rules, shared);
  }

  #shared(selector: Selector): SharedSelector {
    const parse = (): SharedSelector => ({ id: ++this.#ids, terms: packedTerms(selector) });
    if (typeof selector === 'string') return this.#texts.of(selector, parse);
    const shared = this.#objects.get(selector) ?? parse();
    this.#objects.set(selector, shared);
    return shared;
  }

  #forget(entry: Entry): void {
    this.#entries.delete(entry.filter.rules);
    this.#byFilter.delete(entry.filter);
    this.#idle.delete(entry);
  }
}

/** A class's selector is judged by its terms, since writing it out for each of its claims would cost too much. */
const isSmall = ({ rules: [selector], hostIds, shared }: Filter): boolean =>
  hostIds === undefined &&
  (typeof selector !== 'object' || jsonBytes(selector) <= limits.selectorLength) &&
  shared.every(({ terms }) => terms.every((term) => 'list' in term || term.values.length <= 8));
