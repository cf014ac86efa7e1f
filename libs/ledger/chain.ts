import { hash } from 'node:crypto';
import { stringify } from 'safe-stable-stringify';
import type { AnyEvent } from '#contracts';

const HASH_BYTES = 32;

/** What stands before the first event. */
export const FIRST_HASH = '0'.repeat(64);

/** RFC 8785: JavaScript's own forms of strings and numbers, with keys in the order of their UTF-16 code units. */
export const canonical = (value: object): string => stringify(value);

/** sha256 of the previous hash's 32 bytes, then the event without its hash. `data` spares making that form twice. */
export function hashOf(previous: string, event: Omit<AnyEvent, 'hash'>, data = canonical(event.data)): string {
  const { actor, at, position, requestHash, requestId, schemaVersion, type } = event;
  const text = JSON.stringify;
  const request = `${requestHash === undefined ? '' : `"requestHash":${text(requestHash)},`}${requestId === undefined ? '' : `"requestId":${text(requestId)},`}`;
  const form = `{"actor":{"name":${text(actor.name)},"role":${text(actor.role)}},"at":${text(at)},"data":${data},"position":${position},${request}"schemaVersion":${schemaVersion},"type":${text(type)}}`;
  const bytes = Buffer.allocUnsafe(HASH_BYTES + Buffer.byteLength(form));
  bytes.write(previous, 'hex');
  bytes.write(form, HASH_BYTES);
  return hash('sha256', bytes);
}
