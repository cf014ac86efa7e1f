import type { AnyRecord } from '#domain';
import type { Entry } from '../tables/projection.js';
import { isArchived } from '../tables/records.js';

/**
 * The events after `saved.position`, which the asynchronous tables do not have yet. Projected together they cost far less:
 * a busy host is written once, and a brief claim only as ended. Any replica can project them, and start-up replays them.
 */
export class PendingProjections {
  #entries: Entry[] = [];
  readonly #ended = new Map<string, AnyRecord>();

  constructor(public position: number) {}

  note(entry: Entry): void {
    this.#entries.push(entry);
    for (const { after } of entry.changes) if (isArchived(after)) this.#ended.set(after.id, after);
  }

  ended(id: string): AnyRecord | undefined {
    return this.#ended.get(id);
  }

  /** This replica or another has projected up to here. */
  savedAt(position: number): void {
    if (position <= this.position) return;
    this.#entries = this.#entries.slice(position - this.position);
    this.position = position;
    for (const record of this.#ended.values()) if (record.position <= position) this.#ended.delete(record.id);
  }

  /** After one position, and up to another. */
  between(after: number, last: number): Entry[] {
    return this.#entries.slice(after - this.position, Math.max(0, last - this.position));
  }
}
