/** A cache of the most recently used values. */
export class RecentMap<K, V> {
  readonly #values = new Map<K, V>();
  #newest: K | undefined;

  constructor(private readonly most: number) {}

  /** The value of the key, which `make` gives if it is not cached. */
  of(key: K, make: () => V): V {
    const known = this.#values.get(key);
    if (known !== undefined && key === this.#newest) return known;
    const value = known ?? make();
    this.#values.delete(key);
    this.#values.set(key, value);
    this.#newest = key;
    for (const oldest of this.#values.keys()) {
      if (this.#values.size <= this.most) break;
      this.#values.delete(oldest);
    }
    return value;
  }
}
