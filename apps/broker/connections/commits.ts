import { Injectable } from '@nestjs/common';
import type { Committed } from '#ledger';

type Listener = (committed: Committed) => void;

/**
 * Tells of each commit of any replica, to wake watches, count batches and empty caches. No rule may depend on it.
 * Handlers on the CQRS event bus would each start an RxJS pipeline for each commit, which a lone claim waits for.
 */
@Injectable()
export class Commits {
  readonly #listeners: Listener[] = [];

  /** A listener must be quick, and must not throw. */
  listen(listener: Listener): void {
    this.#listeners.push(listener);
  }

  /** A batch's replies go out first, but no request may come between a hold and the caches that it empties. */
  announce(committed: Committed): void {
    if (committed.concernsAll) this.#tell(committed);
    else setImmediate(this.#tell, committed);
  }

  readonly #tell = (committed: Committed): void => {
    for (const listener of this.#listeners) listener(committed);
  };
}
