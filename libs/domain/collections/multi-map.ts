const NONE: ReadonlySet<never> = new Set();

/** A map of sets that drops a key with its last value. */
export class MultiMap<K, V> {
  readonly #sets = new Map<K, Set<V>>();

  get size(): number {
    return this.#sets.size;
  }

  get(key: K): ReadonlySet<V> {
    return this.#sets.get(key) ?? NONE;
  }

  add(key: K, value: V): void {
    const set = this.#sets.get(key);
    if (set) set.add(value);
    else this.#sets.set(key, new Set([value]));
  }

  delete(key: K, value: V): void {
    const set = this.#sets.get(key);
    if (set?.delete(value) && set.size === 0) this.#sets.delete(key);
  }

  toggle(key: K, value: V, present: boolean): void {
    if (present) this.add(key, value);
    else this.delete(key, value);
  }

  entries(): Iterable<[K, ReadonlySet<V>]> {
    return this.#sets.entries();
  }
}
