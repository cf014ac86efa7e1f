/** A batch ends after this long, however few of its requests were served: a count alone does not bound costly ones. */
export const TURN_MS = 100;

/** A queue that serves its lanes in turn, so that one tenant's flood delays the others by one batch at most. */
export class Lanes<T> {
  #lanes = new Map<string, T[]>();
  #size = 0;

  get size(): number {
    return this.#size;
  }

  sizeOf(lane: string): number {
    return this.#lanes.get(lane)?.length ?? 0;
  }

  add(lane: string, item: T): void {
    const items = this.#lanes.get(lane);
    if (items) items.push(item);
    else this.#lanes.set(lane, [item]);
    this.#size++;
  }

  /** What was taken but not served comes first again, in the same order. */
  putBack(items: readonly T[], laneOf: (item: T) => string): void {
    if (items.length === 0) return;
    const others = this.#lanes;
    this.#lanes = new Map();
    for (const item of items) this.add(laneOf(item), item);
    for (const [lane, rest] of others) this.#lanes.set(lane, this.#lanes.get(lane)?.concat(rest) ?? rest);
  }

  take(most: number): T[] {
    const taken: T[] = [];
    // A lane that is put back goes to the end, where this loop meets it again.
    for (const [lane, items] of this.#lanes) {
      if (taken.length === most) break;
      taken.push(items.shift()!);
      this.#lanes.delete(lane);
      if (items.length > 0) this.#lanes.set(lane, items);
    }
    this.#size -= taken.length;
    return taken;
  }
}
