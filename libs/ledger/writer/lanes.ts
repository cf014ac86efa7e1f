/** A queue that serves its lanes in turn, so that one tenant's flood delays the others by one batch at most. */
export class Lanes<T> {
  readonly #lanes = new Map<string, T[]>();
  #size = 0;

  get size(): number {
    return this.#size;
  }

  add(lane: string, item: T): void {
    const items = this.#lanes.get(lane);
    if (items) items.push(item);
    else this.#lanes.set(lane, [item]);
    this.#size++;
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
