import { Injectable } from '@nestjs/common';
import { type Caller, Ledger } from '#ledger';

const AT_ONCE = 2;

interface Line {
  running: number;
  waiting: (() => void)[];
}

/** Queries of history share a few connections to Postgres, so a tenant's wait in a line of its own, and not for those. */
@Injectable()
export class HistoryTurns {
  readonly #lines = new Map<string, Line>();

  constructor(private readonly ledger: Ledger) {}

  async take<T>(caller: Caller, query: () => Promise<T>): Promise<T> {
    const tenantId = this.ledger.peek().principals.withKey(caller.principal)?.tenantId;
    if (tenantId === undefined) return query();
    const line = this.#lines.get(tenantId) ?? { running: 0, waiting: [] };
    this.#lines.set(tenantId, line);
    if (line.running < AT_ONCE) line.running++;
    else await new Promise<void>((resolve) => line.waiting.push(resolve));
    try {
      return await query();
    } finally {
      const next = line.waiting.shift();
      if (next) next();
      else if (--line.running === 0) this.#lines.delete(tenantId);
    }
  }
}
