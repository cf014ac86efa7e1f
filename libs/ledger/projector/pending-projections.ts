import { type AnyRecord, changeBytes } from '#domain';
import type { Entry } from '../tables/projection.js';
import { isArchived } from '../tables/records.js';

const bytesOf = ({ changes }: Entry): number => changes.reduce((sum, change) => sum + changeBytes(change), 0);

/**
 * The events after `saved.position`, which the asynchronous tables do not have yet. Projected together they cost far less:
 * a busy host is written once, and a brief claim only as ended. Any replica can project them, and start-up replays them.
 */
export class PendingProjections {
  /** Roughly the memory that the changes to tenants' records take. The number of events says little about that. */
  bytes = 0;
  readonly #entries: Entry[] = [];
  readonly #ended = new Map<string, AnyRecord>();

  constructor(public position: number) {}

  note(entry: Entry): void {
    this.#entries.push(entry);
    this.bytes += bytesOf(entry);
    for (const { after } of entry.changes) if (isArchived(after)) this.#ended.set(after.id, after);
  }

  ended(id: string): AnyRecord | undefined {
    return this.#ended.get(id);
  }

  /** This replica or another has projected up to here. */
  savedAt(position: number): void {
    if (position <= this.position) return;
    for (const entry of this.#entries.splice(0, position - this.position)) this.bytes -= bytesOf(entry);
    this.position = position;
    for (const record of this.#ended.values()) if (record.position <= position) this.#ended.delete(record.id);
  }

  /** After one position, and up to another. */
  between(after: number, last: number): Entry[] {
    return this.#entries.slice(after - this.position, Math.max(0, last - this.position));
  }
}
