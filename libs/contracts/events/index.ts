import { z } from 'zod';
import { Actor } from '../resources/tenancy.js';
import { Hash, Position, Time } from '../values.js';
import { claimEvents } from './claims.js';
import { hostEvents } from './hosts.js';
import { tenancyEvents } from './tenancy.js';

/** The schema of `data`, for each type of event. */
export const eventSchemas = { ...tenancyEvents, ...hostEvents, ...claimEvents };

export type EventType = keyof typeof eventSchemas;
export type EventData<T extends EventType> = z.infer<(typeof eventSchemas)[T]>;

/** What a rule decides; the ledger adds the rest. */
export type DomainEvent<T extends EventType = EventType> = { [K in T]: { type: K; data: EventData<K> } }[T];

const Envelope = z.strictObject({
  position: Position,
  at: Time,
  schemaVersion: z.int(),
  actor: Actor,
  requestId: z.string().optional(),
  requestHash: Hash.optional().describe("On a request's first event: tells a repeat from another use of its id"),
  hash: Hash,
});

export type LedgerEvent = DomainEvent & z.infer<typeof Envelope>;

/** The shape that all events share, for documents and for readers of files. */
export const AnyEvent = Envelope.extend({ type: z.string(), data: z.record(z.string(), z.unknown()) });
export type AnyEvent = z.infer<typeof AnyEvent>;

export const isKnownEvent = (event: AnyEvent): event is AnyEvent & LedgerEvent =>
  event.schemaVersion === 1 && Object.hasOwn(eventSchemas, event.type);
