import type { Head } from '#contracts';
import { causeOf } from '../database/failures.js';
import type { Log } from '../log.js';

/** A place outside the database for a broker's last head. Heads are filed by ledger, and follow it to another database. */
export interface HeadStore {
  read(ledgerId: string): Promise<Head[]>;
  /** It is called before replies go out, so it must be quick. It must not throw. */
  keep(ledgerId: string, head: Head): void;
  close(): Promise<void>;
}

/** All the stores of one replica. */
export class KeptHeads {
  #last: Head | undefined;

  constructor(
    private readonly stores: readonly HeadStore[],
    private readonly log: Log,
  ) {}

  /** A store that cannot be read has no record, which is safe: the head then needs another's word. */
  async read(ledgerId: string | undefined): Promise<Head[]> {
    if (!ledgerId) return [];
    const unread = (error: unknown): Head[] => {
      this.log.error({ cause: causeOf(error) }, 'a kept head cannot be read');
      return [];
    };
    return (await Promise.all(this.stores.map((store) => store.read(ledgerId).catch(unread)))).flat();
  }

  keep(ledgerId: string | undefined, head: Head | undefined): void {
    if (!ledgerId || !head || head.hash === this.#last?.hash) return;
    this.#last = head;
    for (const store of this.stores) store.keep(ledgerId, head);
  }

  async close(): Promise<void> {
    await Promise.all(this.stores.map((store) => store.close()));
  }
}
