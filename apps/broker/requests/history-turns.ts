import { Injectable } from '@nestjs/common';
import { type Caller, Ledger } from '#ledger';

const AT_ONCE = 2;

interface Line {
  running: number;
  waiting: (() => void)[];
}

/** Queries of history share a few connections to Postgres, so each tenant, and each other caller, has a line of its own. */
@Injectable()
export class HistoryTurns {
  readonly #lines = new Map<string, Line>();

  constructor(private readonly ledger: Ledger) {}

  async take<T>(caller: Caller, query: () => Promise<T>): Promise<T> {
    const key = this.ledger.peek().principals.withKey(caller.principal)?.tenantId ?? caller.principal;
    const line = this.#lines.get(key) ?? { running: 0, waiting: [] };
    this.#lines.set(key, line);
    if (line.running < AT_ONCE) line.running++;
    else await new Promise<void>((resolve) => line.waiting.push(resolve));
    try {
      return await query();
    } finally {
      const next = line.waiting.shift();
      if (next) next();
      else if (--line.running === 0) this.#lines.delete(key);
    }
  }
}
