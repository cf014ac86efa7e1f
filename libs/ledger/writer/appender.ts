import { eventTypes, type Actor, type DomainEvent, type Head } from '#contracts';
import { subjectsOf, SYSTEM_ACTOR, type Applied } from '#domain';
import { canonical, hashOfParts } from '../chain.js';
import { CHANNEL } from '../database/session.js';
import { type Statement, together } from '../database/statement.js';
import { insertEvents } from '../tables/events.js';
import type { Entry } from '../tables/projection.js';
import { projectSynchronous } from '../tables/projections.js';
import { type Envelope, RECENT_BYTES, StoredEvent } from '../tables/recent-events.js';
import type { Command } from './jobs.js';

const MOVE_HEAD = `update head set position = $1, hash = $2, at = $3, identity = $4, is_synchronous = default returning pg_notify('${CHANNEL}', position::text)`;

/** More would hold up the event loop, so they are chained as their statements are taken. */
const MOST_CHAINED_AHEAD = 4096;
const NO_SUBJECTS: readonly string[] = [];

/** An event whose hash and subjects are yet to be worked out. */
interface Unchained {
  event: DomainEvent;
  envelope: Envelope;
  entry: Entry;
}

/** Takes from each in turn, and returns the last of each. */
function* inTurnsButLast(...lists: Iterable<Statement>[]): Generator<Statement, Statement[]> {
  const sources = lists.map((list) => list[Symbol.iterator]());
  const lasts: (Statement | undefined)[] = [];
  for (let hasMore = true; hasMore;) {
    hasMore = false;
    for (const [index, source] of sources.entries()) {
      const { done, value } = source.next();
      if (done) continue;
      if (lasts[index]) yield lasts[index];
      lasts[index] = value;
      hasMore = true;
    }
  }
  return lasts.filter((last) => last !== undefined);
}

/** Chains one batch's events on to the head, and gives the statements that store them. */
export class Appender {
  readonly entries: Entry[] = [];
  /** The batch's events, or none if they are more than memory would keep. */
  readonly recent: StoredEvent[] = [];
  #bytes = 0;
  readonly #first: number;
  readonly #unchained: Unchained[] = [];
  readonly #chainedAhead: StoredEvent[] = [];

  constructor(
    public head: Head,
    private readonly at: string,
  ) {
    this.#first = head.position + 1;
  }

  add(applied: readonly Applied[], { name, role }: Actor = SYSTEM_ACTOR, request?: Command['request']): void {
    const { at } = this;
    const actor = { name, role };
    let requestHash = request?.hash;
    for (const { event, changes, asked } of applied) {
      const { type } = event;
      const position = this.lastPosition + 1;
      const envelope: Envelope = {
        position,
        at,
        type,
        schemaVersion: eventTypes[type].version,
        actor: asked ? actor : SYSTEM_ACTOR,
        requestId: asked ? request?.id : undefined,
        requestHash: asked ? requestHash : undefined,
        hash: '',
      };
      requestHash = undefined;
      const entry: Entry = { event: { position, at, type }, changes, subjects: NO_SUBJECTS };
      this.entries.push(entry);
      this.#unchained.push({ event, envelope, entry });
    }
  }

  get isEmpty(): boolean {
    return this.entries.length === 0;
  }

  get lastPosition(): number {
    return this.#first + this.entries.length - 1;
  }

  /** `head` is that of the last event that was added. */
  get isChained(): boolean {
    return this.head.position === this.lastPosition;
  }

  /** Encodes and hashes the events so far, for a batch that must wait anyway. */
  chainAhead(): void {
    if (this.entries.length > MOST_CHAINED_AHEAD) return;
    for (const event of this.#chained()) this.#chainedAhead.push(event);
  }

  /** `head` and `entries` are complete once all of these have been taken. */
  *statements(identity: string): Generator<Statement> {
    // Events are mostly work for the broker, and guards for Postgres. In turns, they keep both busy.
    const lasts = yield* inTurnsButLast(insertEvents(this.#all()), projectSynchronous(this.entries));
    const { position, hash } = this.head;
    yield together([...lasts, { name: 'move head', text: MOVE_HEAD, values: [position, hash, this.at, identity] }]);
  }

  *#all(): Generator<StoredEvent> {
    yield* this.#chainedAhead;
    yield* this.#chained();
  }

  *#chained(): Generator<StoredEvent> {
    for (const { event, envelope, entry } of this.#unchained.splice(0)) {
      const data = canonical(event.data);
      envelope.hash = hashOfParts(this.head.hash, envelope, data);
      this.head = { position: envelope.position, hash: envelope.hash };
      entry.subjects = subjectsOf(event, entry.changes);
      const stored = new StoredEvent(envelope, data, entry.subjects);
      if ((this.#bytes += stored.bytes) <= RECENT_BYTES) this.recent.push(stored);
      else this.recent.length = 0;
      yield stored;
    }
  }
}
