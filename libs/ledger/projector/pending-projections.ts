import type { ClaimRecord } from '#domain';
import type { Entry } from '../tables/projection.js';

/**
 * The events after `saved.position`, which the asynchronous tables do not have yet. Projected together they cost far less:
 * a busy host is written once, and a brief claim only as ended. Any replica can project them, and start-up replays them.
 */
export class PendingProjections {
  #entries: Entry[] = [];
  readonly #released = new Map<string, ClaimRecord>();

  constructor(public position: number) {}

  note(entry: Entry): void {
    this.#entries.push(entry);
    for (const { after } of entry.changes)
      if (after.kind === 'claim' && after.phase === 'Released') this.#released.set(after.id, after);
  }

  releasedClaim(id: string): ClaimRecord | undefined {
    return this.#released.get(id);
  }

  /** This replica or another has projected up to here. */
  savedAt(position: number): void {
    if (position <= this.position) return;
    this.#entries = this.#entries.slice(position - this.position);
    this.position = position;
    for (const claim of this.#released.values()) if (claim.position <= position) this.#released.delete(claim.id);
  }

  /** After one position, and up to another. */
  between(after: number, last: number): Entry[] {
    return this.#entries.slice(after - this.position, Math.max(0, last - this.position));
  }
}
