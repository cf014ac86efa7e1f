import type { ZodType } from 'zod';
import { schemaOf, upcast, type AnyEvent, type CurrentEvent } from '#contracts';
import { IncompatibleLedgerError } from '../database/failures.js';
import type { EventRow } from '../database/schema.js';
import { insertInto } from '../database/statement.js';

export const eventOf = (row: EventRow): AnyEvent => ({
  position: row.position,
  at: row.at,
  type: row.type,
  schemaVersion: row.schema_version,
  actor: { name: row.actor_name, role: row.actor_role },
  requestId: row.request_id ?? undefined,
  requestHash: row.request_hash ?? undefined,
  data: row.data,
  hash: row.hash,
});

function unknownEvent({ position, type, schemaVersion }: AnyEvent): never {
  throw new IncompatibleLedgerError(
    `event ${position} is a ${type} of schemaVersion ${schemaVersion}, which this hostledger does not know; upgrade hostledger`,
  );
}

/** The event in the shape that the rules know. */
export const current = (event: AnyEvent): CurrentEvent => upcast(event) ?? unknownEvent(event);

/** The schema of the version that the event was written at. */
export const storedSchemaOf = (event: AnyEvent): ZodType => schemaOf(event) ?? unknownEvent(event);

/** `data` is the event's data as JSON. */
export const insertEvents = insertInto<{ event: AnyEvent; data: string }>('events', {
  position: ['bigint', ({ event }) => event.position],
  at: ['timestamptz', ({ event }) => event.at],
  type: ['text', ({ event }) => event.type],
  schema_version: ['integer', ({ event }) => event.schemaVersion],
  actor_name: ['text', ({ event }) => event.actor.name],
  actor_role: ['text', ({ event }) => event.actor.role],
  request_id: ['text', ({ event }) => event.requestId],
  request_hash: ['text', ({ event }) => event.requestHash],
  data: ['json', ({ data }) => data],
  hash: ['text', ({ event }) => event.hash],
});
