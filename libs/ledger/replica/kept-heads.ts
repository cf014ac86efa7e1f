import type { Head } from '#contracts';
import { causeOf } from '../database/failures.js';
import type { Log } from '../log.js';

/** A place outside the database for a broker's last head. `identity` tells one database from another. */
export interface HeadStore {
  read(identity: string): Promise<Head[]>;
  /** It is called before replies go out, so it must be quick. It must not throw. */
  keep(identity: string, head: Head): void;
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
  async read(identity: string): Promise<Head[]> {
    const unread = (error: unknown): Head[] => {
      this.log.error({ cause: causeOf(error) }, 'a kept head cannot be read');
      return [];
    };
    return (await Promise.all(this.stores.map((store) => store.read(identity).catch(unread)))).flat();
  }

  keep(identity: string, head: Head | undefined): void {
    if (!head || head.hash === this.#last?.hash) return;
    this.#last = head;
    for (const store of this.stores) store.keep(identity, head);
  }

  async close(): Promise<void> {
    await Promise.all(this.stores.map((store) => store.close()));
  }
}
