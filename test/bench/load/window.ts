import { quantile } from '../statistics.js';
import type { Job, Measured } from './job.js';

/**
 * The calls of a job that count. The warm-up and the measured time each last for at least as many calls as there are
 * callers, so that a service whose calls are slow is measured at its steady rate, and not while its queue fills.
 */
export class Window {
  closed = false;
  readonly #times: number[] = [];
  #warming: boolean;
  #calls = 0;
  #from: number;
  #until: number;

  constructor(
    private readonly job: Pick<Job, 'callers' | 'seconds' | 'warmUpSeconds'>,
    now: number,
  ) {
    this.#warming = Boolean(job.warmUpSeconds);
    this.#from = this.#until = now;
  }

  /** Notes a call that took `took` and ended at `now`, both in milliseconds. */
  add(took: number, now: number): void {
    if (this.closed) return;
    const { callers, seconds, warmUpSeconds = 0 } = this.job;
    const over = ++this.#calls >= callers && now - this.#from >= (this.#warming ? warmUpSeconds : seconds) * 1000;
    this.#until = now;
    if (!this.#warming) {
      this.#times.push(took);
      this.closed = over;
    } else if (over) {
      this.#warming = false;
      this.#calls = 0;
      this.#from = now;
    }
  }

  measured(): Measured {
    const times = this.#times;
    if (times.length === 0) throw new Error('the job ended within its warm-up');
    return {
      perSecond: times.length / ((this.#until - this.#from) / 1000),
      medianMs: quantile(times, 0.5),
      p99Ms: quantile(times, 0.99),
      done: times.length,
    };
  }
}
