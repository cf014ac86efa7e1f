/** One open long poll. A wake-up that comes while it is not asleep is kept, so that none is lost. */
export class Waiter {
  /** The ids that it is subscribed to. */
  subjects: string[] = [];
  #woken = false;
  #resume: (() => void) | undefined;

  readonly wake = (): void => {
    this.#woken = true;
    this.#resume?.();
  };

  async sleep(ms: number): Promise<void> {
    if (!this.#woken) {
      const timer = setTimeout(this.wake, ms);
      await new Promise<void>((resolve) => (this.#resume = resolve));
      clearTimeout(timer);
    }
    this.#woken = false;
  }
}
