/** One open long poll. A wake-up that comes while it is not asleep is kept, so that none is lost. */
export class Waiter {
  /** The ids that it is subscribed to: the first of `filter`, and its principal's. */
  subjects: string[] = [];
  filter: readonly string[] = [];
  #woken = false;
  #resume: (() => void) | undefined;

  readonly wake = (): void => {
    this.#woken = true;
    this.#resume?.();
    this.#resume = undefined;
  };

  isConcerned(changed: ReadonlySet<string>): boolean {
    const [, principalId = ''] = this.subjects;
    return changed.has(principalId) || this.filter.every((id) => changed.has(id));
  }

  async sleep(ms: number): Promise<void> {
    if (!this.#woken) {
      const timer = setTimeout(this.wake, ms);
      await new Promise<void>((resolve) => (this.#resume = resolve));
      clearTimeout(timer);
    }
    this.#woken = false;
  }
}
