import { createHash } from 'node:crypto';
import type { Model } from './model.js';
import type { Run, Violation } from './record.js';

/** RFC 8785. */
function canonical(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  fields.sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${fields.map(([key, field]) => `${JSON.stringify(key)}:${canonical(field)}`)}}`;
}

/** The fourth promise: the chain is whole, each event has the actor that asked for it, and the bindings follow. */
export function* checkTables({ events, bindings, calls }: Run, model: Model): Generator<Violation> {
  const senders = new Map(calls.map(({ input, principal }) => [input.requestId, principal]));
  let previous = Buffer.alloc(32);
  for (const [index, { hash, ...event }] of events.entries()) {
    const { position, requestId, actor } = event;
    if (position !== index + 1) yield { promise: 4, what: `event ${position} stands at ${index + 1}` };
    if (createHash('sha256').update(previous).update(canonical(event)).digest('hex') !== hash)
      yield { promise: 4, what: `event ${position} does not match its hash` };
    if (requestId && (senders.get(requestId) ?? actor.name) !== actor.name)
      yield { promise: 4, what: `event ${position} names ${actor.name}, who did not ask for it` };
    previous = Buffer.from(hash, 'hex');
  }
  const holders = new Map(bindings.map((row) => [row.host_id, row.claim_id]));
  for (const [id, { name, holder }] of model.hosts)
    if (holders.get(id) !== holder) yield { promise: 4, what: `the table of bindings is wrong about ${name}` };
}
