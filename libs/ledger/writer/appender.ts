import { eventTypes, type Actor, type CurrentEvent, type Head } from '#contracts';
import { SYSTEM_ACTOR, type Applied } from '#domain';
import { canonical, hashOf } from '../chain.js';
import { CHANNEL } from '../database/session.js';
import type { Statement } from '../database/statement.js';
import { insertEvents } from '../tables/events.js';
import { entryOf, writtenOf, type Entry } from '../tables/projection.js';
import { project, synchronous } from '../tables/projections.js';
import type { Command } from './jobs.js';

const MOVE_HEAD = `update head set position = $1, hash = $2, at = $3, identity = $4 returning pg_notify('${CHANNEL}', position::text)`;

interface Caused {
  applied: readonly Applied[];
  actor: Actor;
  request?: Command['request'];
}

/** Chains one batch's events on to the head, and gives the statements that store them. */
export class Appender {
  readonly entries: Entry[] = [];
  readonly #caused: Caused[] = [];

  constructor(
    public head: Head,
    private readonly at: string,
  ) {}

  add(applied: readonly Applied[], { name, role }: Actor = SYSTEM_ACTOR, request?: Command['request']): void {
    if (applied.length > 0) this.#caused.push({ applied, actor: { name, role }, request });
  }

  /** `head` and `entries` are complete once all of these have been taken. */
  *statements(identity: string): Generator<Statement> {
    yield* insertEvents(this.#chained());
    yield* project(synchronous, writtenOf(this.entries));
    yield { name: 'move head', text: MOVE_HEAD, values: [this.head.position, this.head.hash, this.at, identity] };
  }

  *#chained(): Generator<{ event: CurrentEvent; data: string }> {
    for (const { applied, actor, request } of this.#caused) {
      for (const [index, { event: decided, changes, asked }] of applied.entries()) {
        // A spread would need no cast, but would cost a tenth of the writer's time.
        const event = {
          type: decided.type,
          data: decided.data,
          position: this.head.position + 1,
          at: this.at,
          schemaVersion: eventTypes[decided.type].version,
          actor: asked ? actor : SYSTEM_ACTOR,
          requestId: asked ? request?.id : undefined,
          requestHash: asked && index === 0 ? request?.hash : undefined,
          hash: '',
        } as CurrentEvent;
        const data = canonical(event.data);
        event.hash = hashOf(this.head.hash, event, data);
        this.head = { position: event.position, hash: event.hash };
        this.entries.push(entryOf(event, changes));
        yield { event, data };
      }
    }
  }
}
