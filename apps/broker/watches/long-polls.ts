import { setTimeout as pause } from 'node:timers/promises';
import { EventsHandler } from '@nestjs/cqrs';
import type { Reply } from '#contracts';
import { type Caller, Ledger } from '#ledger';
import { LedgerAdvanced } from '../core/ledger-advanced.js';
import { Waiter } from './waiter.js';

const ANY = 'any';
/** Of the caller's timeout, this much at most is kept for the last look and the reply. */
const MARGIN_MS = 1000;
/** After a wake-up for nothing, so that a narrow filter on a busy ledger does not ask again with every batch. */
const REST_MS = 25;

export interface Look<T> extends Reply<T> {
  /** There is something to tell. */
  found: boolean;
  /** The id of a thing that any news would be about. Without one, every commit may be news. */
  subject: string | undefined;
}

/** Holds requests until there is news for them. Each look asks the ledger as the caller, so a revocation ends the wait. */
@EventsHandler(LedgerAdvanced)
export class LongPolls {
  readonly #waiters = new Map<string, Set<Waiter>>();
  #position = 0;
  #ended = false;

  constructor(private readonly ledger: Ledger) {}

  handle({ committed: { position, events, subjects, setupChanged } }: LedgerAdvanced): void {
    this.#position = position;
    if (setupChanged) return this.#wakeAll();
    if (events === 0 || this.#waiters.size === 0) return;
    this.#wake(ANY);
    for (const subject of subjects) this.#wake(subject);
  }

  /** Answers every open poll with what there is, and lets no new one wait. */
  end(): void {
    this.#ended = true;
    this.#wakeAll();
  }

  async poll<T>(
    { caller, signal }: { caller: Caller; signal?: AbortSignal },
    waitMs: number,
    look: () => Promise<Look<T>>,
  ): Promise<Reply<T>> {
    const left = (caller.deadline ?? Infinity) - Date.now();
    const until = performance.now() + Math.min(waitMs, left - Math.min(MARGIN_MS, left / 4));
    const waiter = new Waiter();
    signal?.addEventListener('abort', waiter.wake);
    try {
      for (let looks = 1; ; looks++) {
        const { result, position, found, subject = ANY } = await look();
        if (found || this.#ended || signal?.aborted || performance.now() >= until) return { result, position };
        const principal = this.ledger.peek().principals.withKey(caller.principal);
        if (waiter.subjects[0] !== subject) {
          this.#list(waiter, [subject, principal?.id ?? ANY]);
          // Something was committed before it was listed.
          if (this.#position > position) waiter.wake();
        }
        if (looks > 2) await pause(REST_MS);
        const expiresIn = principal?.expiresAt ? Date.parse(principal.expiresAt) - Date.now() : Infinity;
        await waiter.sleep(Math.ceil(Math.min(until - performance.now(), Math.max(expiresIn, REST_MS))));
      }
    } finally {
      this.#list(waiter, []);
    }
  }

  #list(waiter: Waiter, subjects: string[]): void {
    for (const subject of waiter.subjects) {
      const others = this.#waiters.get(subject);
      if (others?.delete(waiter) && others.size === 0) this.#waiters.delete(subject);
    }
    waiter.subjects = subjects;
    for (const subject of subjects) this.#waiters.set(subject, (this.#waiters.get(subject) ?? new Set()).add(waiter));
  }

  #wake(subject: string): void {
    this.#waiters.get(subject)?.forEach((waiter) => waiter.wake());
  }

  #wakeAll(): void {
    for (const subject of this.#waiters.keys()) this.#wake(subject);
  }
}
