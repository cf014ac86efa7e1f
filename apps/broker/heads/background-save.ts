import { setTimeout as sleep } from 'node:timers/promises';

/** Runs a save in the background: at once, and then no more often than every `gapMs`. One that fails is tried again. */
export class BackgroundSave {
  #isDue = false;
  #running: Promise<void> | undefined;
  #hasFailed = false;
  readonly #closing = new AbortController();

  constructor(
    private readonly save: () => Promise<void>,
    private readonly gapMs: number,
    /** Called for the first failure of a series. */
    private readonly onFailure: (error: unknown) => void,
  ) {}

  request(): void {
    this.#isDue = true;
    this.#running ??= this.#run();
  }

  /** Gives a save that is due one more try. */
  async close(): Promise<void> {
    this.#closing.abort();
    await this.#running;
  }

  async #run(): Promise<void> {
    const { signal } = this.#closing;
    while (this.#isDue) {
      this.#isDue = false;
      try {
        await this.save();
        this.#hasFailed = false;
      } catch (error) {
        if (!this.#hasFailed) this.onFailure(error);
        this.#hasFailed = true;
        this.#isDue ||= !signal.aborted;
      }
      await sleep(this.gapMs, undefined, { signal }).catch(() => undefined);
    }
    this.#running = undefined;
  }
}
