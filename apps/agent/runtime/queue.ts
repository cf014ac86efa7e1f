import { backoffMs } from '../backoff.js';

/** `waiting`: the rest depends on something that triggers no reconcile, so the key is retried. */
export type Outcome = 'done' | 'waiting' | 'failed';

/** Runs each key at most once at a time, however often it is added, and again with back-off until it is done. */
export class Queue {
  onIdle = (): void => undefined;
  readonly #ready = new Set<string>();
  /** A set's iterator sees later additions, and starting anew each time would skip over every deleted entry. */
  #next = this.#ready.values();
  readonly #running = new Map<string, { again: boolean; ended: Promise<void> }>();
  readonly #retries = new Map<string, { count: number; timer: NodeJS.Timeout }>();
  /** Since when each key has had a change that is not carried out, oldest first. */
  readonly #since = new Map<string, number>();
  #scheduled = false;
  #closed = false;

  constructor(
    private readonly concurrency: number,
    private readonly work: (key: string) => Promise<Outcome>,
    private readonly mayRun: () => boolean,
  ) {}

  get depth(): number {
    return this.#since.size;
  }

  get lagMs(): number {
    const [oldest] = this.#since.values();
    return oldest === undefined ? 0 : performance.now() - oldest;
  }

  add(key: string): void {
    if (!this.#since.has(key)) this.#since.set(key, performance.now());
    const running = this.#running.get(key);
    if (running) running.again = true;
    else this.#ready.add(key);
    this.resume();
  }

  /** Work starts after the caller's turn, so that it sees all of the changes that came together. */
  resume(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    setImmediate(() => {
      this.#scheduled = false;
      this.#fill();
    });
  }

  /** Starts nothing more, and resolves when what is running has ended. */
  async close(): Promise<void> {
    this.#closed = true;
    for (const { timer } of this.#retries.values()) clearTimeout(timer);
    await Promise.all([...this.#running.values()].map(({ ended }) => ended));
  }

  #fill(): void {
    if (this.#closed || !this.mayRun()) return;
    while (this.#running.size < this.concurrency && this.#ready.size > 0) {
      const { value: key } = this.#next.next();
      if (key === undefined) {
        this.#next = this.#ready.values();
        continue;
      }
      this.#ready.delete(key);
      const ended = Promise.resolve(key)
        .then(this.work)
        .then((outcome) => this.#finish(key, outcome));
      this.#running.set(key, { again: false, ended });
    }
    if (this.#running.size === 0) this.onIdle();
  }

  #finish(key: string, outcome: Outcome): void {
    const again = this.#running.get(key)?.again;
    const { count = 0, timer } = this.#retries.get(key) ?? {};
    this.#running.delete(key);
    this.#retries.delete(key);
    clearTimeout(timer);
    if (outcome !== 'failed') this.#since.delete(key);
    if (outcome !== 'done' && !this.#closed) {
      this.#retries.set(key, { count: count + 1, timer: setTimeout(() => this.add(key), backoffMs(count + 1, 50)) });
    }
    if (again) this.add(key);
    this.resume();
  }
}
