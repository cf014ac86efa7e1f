/** The database's clock between two looks at it, reckoned from this process's monotonic one. */
export class Clock {
  #offset = Infinity;

  /** It read `epochMs` between `sent` and `received`. Keeping an offset that still fits lets quick looks refine it. */
  saw(epochMs: number, sent: number, received: number): void {
    this.#offset = Math.max(epochMs - received, Math.min(this.#offset, epochMs - sent));
  }

  at(moment: number): string {
    return new Date(Math.floor(moment + this.#offset)).toISOString();
  }
}
