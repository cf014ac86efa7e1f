import { type ErrorBody, limits, type Report } from '#contracts';
import { isRefusal, type Session } from './session.js';

interface Waiting {
  report: Report;
  resolve: (refusal: ErrorBody | undefined) => void;
  reject: (error: unknown) => void;
}

/** Sends reports in batches: whatever came while the last one was on its way. */
export class Reporter {
  readonly #waiting: Waiting[] = [];
  #sending = false;

  constructor(
    private readonly session: Session,
    private readonly onSent: (count: number) => void,
  ) {}

  /** Resolves after commit, with the refusal if there was one. */
  readonly report = (report: Report): Promise<ErrorBody | undefined> =>
    new Promise((resolve, reject) => {
      this.#waiting.push({ report, resolve, reject });
      if (!this.#sending) void this.#send();
    });

  async #send(): Promise<void> {
    this.#sending = true;
    await Promise.resolve();
    while (this.#waiting.length > 0) await this.#sendBatch(this.#waiting.splice(0, limits.reports / 10));
    this.#sending = false;
  }

  /** A report that is malformed, or too large, makes its whole request invalid. It is found by halves, and fails alone. */
  async #sendBatch(batch: Waiting[]): Promise<void> {
    try {
      await this.session.confirm();
      const { refused } = await this.session.call('agents.report', { reports: batch.map(({ report }) => report) });
      this.onSent(batch.length);
      batch.forEach(({ resolve }, at) => resolve(refused.find(({ index }) => index === at)?.error));
    } catch (error) {
      if (batch.length > 1 && isRefusal(error) && error.code === 'Invalid') {
        const half = batch.length >> 1;
        for (const part of [batch.slice(0, half), batch.slice(half)]) await this.#sendBatch(part);
      } else for (const { reject } of batch) reject(error);
    }
  }
}
