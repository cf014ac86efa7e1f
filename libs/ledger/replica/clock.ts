/** The database's clock between two readings, estimated from this process's monotonic one. */
export class Clock {
  #offset = Infinity;

  /** The database read `epochMs` between `sent` and `received`. An offset that still fits is kept, so quick readings narrow it. */
  saw(epochMs: number, sent: number, received: number): void {
    this.#offset = Math.max(epochMs - received, Math.min(this.#offset, epochMs - sent));
  }

  at(moment: number): string {
    return new Date(Math.floor(moment + this.#offset)).toISOString();
  }
}
