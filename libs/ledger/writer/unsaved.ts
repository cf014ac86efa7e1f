import type { Change, ClaimRecord } from '#domain';
import type { Entry } from '../tables/projection.js';

/** More would save more work, and make the batch that saves them slower. */
const MOST_EVENTS = 2000;

const isBusy = ({ after }: Change): boolean => after.kind === 'host' || after.kind === 'claim';

/**
 * The events after `head.saved_position`, which the deferred tables do not have yet. Saved together they cost far less:
 * a busy host is written once, and a brief claim only as ended. Any replica can save them, and start-up replays them.
 */
export class Unsaved {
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

  /** This replica or another has saved. */
  savedAt(position: number): void {
    if (position <= this.position) return;
    this.#entries = this.#entries.slice(position - this.position);
    this.position = position;
    for (const claim of this.#released.values()) if (claim.position <= position) this.#released.delete(claim.id);
  }

  /** Records of the other kinds change seldom, and SQL reads them, so they are saved at once. */
  isDue(batch: readonly Entry[], net: readonly Change[]): boolean {
    return this.#entries.length + batch.length >= MOST_EVENTS || !net.every(isBusy);
  }

  with(batch: readonly Entry[]): Entry[] {
    return this.#entries.concat(batch);
  }
}
