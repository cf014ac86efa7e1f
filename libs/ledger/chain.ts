import { createHash } from 'node:crypto';
import { stringify } from 'safe-stable-stringify';
import type { AnyEvent } from '#contracts';

/** What stands before the first event. */
export const FIRST_HASH = '0'.repeat(64);

/** RFC 8785: JavaScript's own forms of strings and numbers, with keys in the order of their UTF-16 code units. */
export const canonical = (value: object): string => stringify(value);

/** sha256 of the previous hash's 32 bytes, then the event without its hash. `data` spares making that form twice. */
export function hashOf(previous: string, event: Omit<AnyEvent, 'hash'>, data = canonical(event.data)): string {
  const { actor, at, position, requestHash, requestId, schemaVersion, type } = event;
  const before = JSON.stringify({ actor: { name: actor.name, role: actor.role }, at }).slice(0, -1);
  const after = JSON.stringify({ position, requestHash, requestId, schemaVersion, type }).slice(1);
  return createHash('sha256').update(previous, 'hex').update(`${before},"data":${data},${after}`).digest('hex');
}
