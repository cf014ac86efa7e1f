import { type Head, messageOf } from '#contracts';
import type { Database } from '../database/connection.js';
import { isLockTimeout, unavailable } from '../database/failures.js';
import { checkVersions, type Versions } from '../database/compatibility.js';
import { writtenOf } from '../tables/projection.js';
import { asynchronous, project } from '../tables/projections.js';
import type { Log } from '../log.js';
import { BEGIN, Session } from '../database/session.js';
import type { PendingProjections } from './pending-projections.js';

/** Projects once this many events or bytes are pending. A larger number would spare writes, and keep more in memory. */
const DUE_EVENTS = 8000;
const DUE_BYTES = 32 * 2 ** 20;
/** Whatever is pending is projected once the ledger has been idle this long. */
const IDLE_MS = 500;
/** With this many pending, commands wait. An import of the largest size fits. */
const MOST_EVENTS = 250_000;
const MOST_BYTES = 256 * 2 ** 20;
const RETRY_MS = 1000;

const FOUND = `select migration, record_format,
  exists (select from events where position = $1 and hash = $2) as is_there from head`;

/** Writes the asynchronous tables on a connection and under a lock of its own, so that no command waits for them. */
export class Projector {
  #offer: { pending: PendingProjections; head: Head } | undefined;
  #movedAt = 0;
  #retryAt = 0;
  #closed = false;
  #session: Session | undefined;
  #running: Promise<void> | undefined;

  constructor(private readonly options: { database: Database; log: Log }) {}

  get isOverdue(): boolean {
    return this.#behind >= MOST_EVENTS || (this.#offer?.pending.bytes ?? 0) >= MOST_BYTES;
  }

  /** `head` must be where a transaction ended. */
  offer(pending: PendingProjections, head: Head): void {
    const now = performance.now();
    if (head.position !== this.#offer?.head.position) this.#movedAt = now;
    this.#offer = { pending, head };
    const isDue = this.#behind >= (now - this.#movedAt < IDLE_MS ? DUE_EVENTS : 1) || pending.bytes >= DUE_BYTES;
    if (!isDue || this.#running || now < this.#retryAt) return;
    this.#start().catch((error: unknown) => {
      this.#retryAt = performance.now() + RETRY_MS;
      this.options.log.error({ cause: messageOf(error) }, 'the read tables could not be saved');
    });
  }

  /** Resolves once the tables have every event up to a position that has been offered. */
  async reach(position: number, deadline: number): Promise<void> {
    while (this.#behind > 0 && this.#offer!.pending.position < position) {
      if (this.#closed) throw unavailable(new Error('the broker is shutting down'));
      if (Date.now() > deadline) throw unavailable(new Error('another connection holds the read tables'));
      await (this.#running ?? this.#start()).catch((error: unknown) => Promise.reject(unavailable(error)));
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#running?.catch(() => {});
    this.#session?.close();
  }

  get #behind(): number {
    return this.#offer ? this.#offer.head.position - this.#offer.pending.position : 0;
  }

  #start(): Promise<void> {
    return (this.#running = this.#attempt(this.#offer!).finally(() => (this.#running = undefined)));
  }

  /** Also resolves, with nothing written, if another connection has held the lock for long. */
  async #attempt({ pending, head }: { pending: PendingProjections; head: Head }): Promise<void> {
    if (!this.#session || this.#session.broken) {
      this.#session?.close();
      this.#session = await Session.open(this.options.database);
    }
    const session = this.#session;
    try {
      await writeProjections(session, pending, head).catch(async (error: unknown) => {
        if (!isLockTimeout(error)) throw error;
        await session.rollback();
        await session.endStalledHolder('saved', this.options.log);
      });
    } catch (error) {
      session.close();
      throw error;
    }
  }
}

async function writeProjections(
  session: Session,
  pending: PendingProjections,
  { position, hash }: Head,
): Promise<void> {
  const [, [saved] = []] = await session.pipeline([
    BEGIN,
    { name: 'lock saved', text: 'select position from saved for update' },
  ]);
  const [found] = await session.query<Versions & { is_there: boolean }>({
    name: 'find head',
    text: FOUND,
    values: [position, hash],
  });
  checkVersions(found);
  if (!found?.is_there || !(saved?.position >= pending.position)) throw new Error('the ledger has gone back');
  // One at a time, so that the writer never waits long for this thread.
  for (const statement of project(asynchronous, writtenOf(pending.between(saved?.position, position))))
    await session.query(statement);
  await session.commit([
    { name: 'move saved', text: 'update saved set position = $1 where position < $1', values: [position] },
  ]);
  pending.savedAt(position);
}
