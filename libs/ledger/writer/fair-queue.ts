/** A batch ends after this long, since a limit on the number of requests does not bound the time of costly ones. */
export const TURN_MS = 100;

/** A queue that serves its keys round-robin, so that one tenant's flood delays the others by one batch at most. */
export class FairQueue<T> {
  #byKey = new Map<string, T[]>();
  #size = 0;

  get size(): number {
    return this.#size;
  }

  sizeOf(key: string): number {
    return this.#byKey.get(key)?.length ?? 0;
  }

  add(key: string, item: T): void {
    const items = this.#byKey.get(key);
    if (items) items.push(item);
    else this.#byKey.set(key, [item]);
    this.#size++;
  }

  /** What was taken but not served comes first again, in the same order. */
  putBack(items: readonly T[], keyOf: (item: T) => string): void {
    if (items.length === 0) return;
    const others = this.#byKey;
    this.#byKey = new Map();
    for (const item of items) this.add(keyOf(item), item);
    for (const [key, rest] of others) this.#byKey.set(key, this.#byKey.get(key)?.concat(rest) ?? rest);
  }

  take(most: number): T[] {
    const taken: T[] = [];
    // A key with items left moves to the end of the map, where this loop meets it again.
    for (const [key, items] of this.#byKey) {
      if (taken.length === most) break;
      taken.push(items.shift()!);
      this.#byKey.delete(key);
      if (items.length > 0) this.#byKey.set(key, items);
    }
    this.#size -= taken.length;
    return taken;
  }
}
