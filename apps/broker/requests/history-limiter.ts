import { Injectable } from '@nestjs/common';
import pLimit, { type LimitFunction } from 'p-limit';
import { type Caller, Ledger } from '#ledger';

const CONCURRENCY = 2;

/** Queries of history share a few connections to Postgres, so each tenant, and each other principal, may use only some. */
@Injectable()
export class HistoryLimiter {
  /** Keys come from credentials, so there are no more of them than an admin has made. */
  readonly #limits = new Map<string, LimitFunction>();

  constructor(private readonly ledger: Ledger) {}

  run<T>(caller: Caller, query: () => Promise<T>): Promise<T> {
    const key = this.ledger.peek().principals.withKey(caller.principal)?.tenantId ?? caller.principal;
    const limit = this.#limits.get(key) ?? pLimit(CONCURRENCY);
    this.#limits.set(key, limit);
    return limit(query);
  }
}
