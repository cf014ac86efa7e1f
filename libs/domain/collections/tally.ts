/** Counts under two keys, such as a pool and a tenant. */
export class Tally<K extends string = string> {
  readonly #rows = new Map<string, Map<K, number>>();

  get(row: string, key: K): number {
    return this.#rows.get(row)?.get(key) ?? 0;
  }

  add(row: string, key: K, amount: number): void {
    let counts = this.#rows.get(row);
    if (!counts) this.#rows.set(row, (counts = new Map()));
    const count = (counts.get(key) ?? 0) + amount;
    if (count === 0) counts.delete(key);
    else counts.set(key, count);
  }

  sum(row: string): number {
    let total = 0;
    for (const count of this.#rows.get(row)?.values() ?? []) total += count;
    return total;
  }
}
