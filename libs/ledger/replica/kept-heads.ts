import { type Head, messageOf } from '#contracts';
import type { Log } from '../log.js';

/** A place outside the database for a broker's last head. Heads are filed by ledger, and follow it to another database. */
export interface HeadStore {
  read(ledgerId: string): Promise<Head[]>;
  /** A head is likely to be kept in a moment. It must not throw. */
  prepare?(): void;
  /** It is called before replies go out, so it must be quick. It must not throw. */
  keep(ledgerId: string, head: Head): void;
  close(): Promise<void>;
}

const RETRY_MS = 2000;

/** All the stores of one replica. */
export class KeptHeads {
  #last: Head | undefined;
  readonly #unread: HeadStore[];
  readonly #late: Head[] = [];
  #triedAt = -Infinity;

  constructor(
    private readonly stores: readonly HeadStore[],
    private readonly log: Log,
  ) {
    this.#unread = [...stores];
  }

  /** Reads each store once. One that cannot be read has no record, which is safe: the head then needs another's word. */
  async read(ledgerId: string | undefined): Promise<Head[]> {
    if (!ledgerId) return [];
    const readOne = (store: HeadStore): Promise<Head[]> =>
      store.read(ledgerId).catch((error: unknown) => {
        this.log.error({ cause: messageOf(error) }, 'a kept head cannot be read');
        this.#unread.push(store);
        return [];
      });
    return (await Promise.all(this.#unread.splice(0).map(readOne))).flat();
  }

  /** Tries the stores that failed again, in the background, and returns what has come from them since the last call. */
  readLate(ledgerId: string | undefined): Head[] {
    if (this.#unread.length > 0 && performance.now() - this.#triedAt > RETRY_MS) {
      this.#triedAt = performance.now();
      void this.read(ledgerId).then((heads) => this.#late.push(...heads));
    }
    return this.#late.splice(0);
  }

  prepare(): void {
    for (const store of this.stores) store.prepare?.();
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
