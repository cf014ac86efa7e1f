import { hash } from 'node:crypto';

/** Choices that follow from a seed. The timing of real processes does not. */
export class Random {
  #drawn = 0;

  constructor(private readonly seed: string) {}

  below(bound: number): number {
    return hash('sha256', `${this.seed} ${this.#drawn++}`, 'buffer').readUInt32BE() % bound;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)]!;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.map(() => left.splice(this.below(left.length), 1)[0]!);
  }
}
