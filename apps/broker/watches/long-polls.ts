import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Reply } from '#contracts';
import { type Caller, type Committed, Ledger } from '#ledger';
import { Activity } from '../connections/activity.js';
import { Commits } from '../connections/commits.js';
import { Waiter } from './waiter.js';

const ANY = 'any';
/** Of the caller's timeout, this much at most is kept for the last check and the reply. */
const MARGIN_MS = 1000;
/** The pause after a wake-up that found nothing, so that a narrow filter on a busy ledger does not query with every batch. */
const BACK_OFF_MS = 25;

export interface Check<T> {
  reply: Reply<T>;
  /** The result has what the caller waits for. */
  found: boolean;
  /** The ids of the things that a commit must all be about to change the result. With none, every commit wakes the poll. */
  subjects: readonly string[];
}

/** Holds requests until a commit changes their result. Each check asks the ledger as the caller, so a revocation ends the wait. */
@Injectable()
export class LongPolls {
  readonly #waiters = new Map<string, Set<Waiter>>();
  #ended = false;

  constructor(
    private readonly ledger: Ledger,
    private readonly activity: Activity,
    commits: Commits,
  ) {
    commits.listen((committed) => this.#wakeConcerned(committed));
  }

  /** Answers every open poll with what there is, and lets no new one wait. */
  end(): void {
    this.#ended = true;
    this.#wakeAll();
  }

  async poll<T>(
    { caller, signal }: { caller: Caller; signal?: AbortSignal },
    waitMs: number,
    check: (msLeft: number) => Promise<Check<T>>,
  ): Promise<Reply<T>> {
    const left = (caller.deadline ?? Infinity) - Date.now();
    const lifeLeft = (caller.expiresAt ?? Infinity) - Date.now();
    const until = performance.now() + Math.min(waitMs, lifeLeft, left - Math.min(MARGIN_MS, left / 4));
    const waiter = new Waiter();
    signal?.addEventListener('abort', waiter.wake);
    try {
      for (let checks = 1; ; checks++) {
        const { reply, found, subjects } = await check(until - performance.now());
        const [subject = ANY] = subjects;
        if (found || this.#ended || signal?.aborted || performance.now() >= until) return reply;
        const principal = this.ledger.peek().principals.withKey(caller.principal);
        waiter.filter = subjects;
        if (waiter.subjects[0] !== subject) {
          this.#subscribe(waiter, [subject, principal?.id ?? ANY]);
          // A commit between the check and the subscription would otherwise be missed.
          if (this.activity.position > reply.position) waiter.wake();
        }
        if (checks > 2) await sleep(BACK_OFF_MS);
        const expiresIn = principal?.expiresAt ? Date.parse(principal.expiresAt) - Date.now() : Infinity;
        await waiter.sleep(Math.ceil(Math.min(until - performance.now(), Math.max(expiresIn, BACK_OFF_MS))));
      }
    } finally {
      this.#subscribe(waiter, []);
    }
  }

  #subscribe(waiter: Waiter, subjects: string[]): void {
    for (const subject of waiter.subjects) {
      const others = this.#waiters.get(subject);
      if (others?.delete(waiter) && others.size === 0) this.#waiters.delete(subject);
    }
    waiter.subjects = subjects;
    for (const subject of subjects) this.#waiters.set(subject, (this.#waiters.get(subject) ?? new Set()).add(waiter));
  }

  #wakeConcerned({ events, subjects, concernsAll }: Committed): void {
    if (concernsAll) return this.#wakeAll();
    if (events === 0 || this.#waiters.size === 0) return;
    this.#wake(ANY);
    for (const subject of subjects) {
      for (const waiter of this.#waiters.get(subject) ?? []) if (waiter.isConcerned(subjects)) waiter.wake();
    }
  }

  #wake(subject: string): void {
    this.#waiters.get(subject)?.forEach((waiter) => waiter.wake());
  }

  #wakeAll(): void {
    for (const subject of this.#waiters.keys()) this.#wake(subject);
  }
}
