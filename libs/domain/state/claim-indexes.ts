import { nextDue } from '../scheduler/due.js';
import { isFinishing } from '../scheduler/finish.js';
import { MultiMap } from './multi-map.js';
import type { ClaimRecord } from './records.js';
import { compareText, type SortedMap, sortedMap } from './sorted-map.js';
import { Tally } from './tally.js';

/** A place in a cluster's feed, which is ordered by last change. */
export interface FeedKey {
  position: number;
  id: string;
}

const compareFeed = (a: FeedKey, b: FeedKey): number => a.position - b.position || compareText(a.id, b.id);

/** What is derived from claims that are not yet Released. */
export class ClaimIndexes {
  /** By tenant and pool. */
  readonly open = new Tally();
  /** By pool and tenant. */
  readonly waiting = new Tally();
  readonly byClass = new MultiMap<string, string>();
  /** Claims that have a host, or themselves, to release now. */
  readonly finishing = new Set<string>();
  readonly #feeds = new Map<string, SortedMap<FeedKey, ClaimRecord>>();
  readonly #timers = sortedMap<string, { at: string; claimId: string }>(compareText);

  feed(clusterId: string): SortedMap<FeedKey, ClaimRecord> {
    let feed = this.#feeds.get(clusterId);
    if (!feed) this.#feeds.set(clusterId, (feed = sortedMap(compareFeed)));
    return feed;
  }

  get firstTimer(): { at: string; claimId: string } | undefined {
    const key = this.#timers.minKey();
    return key === undefined ? undefined : this.#timers.get(key);
  }

  swap(before: ClaimRecord | undefined, after: ClaimRecord | undefined): void {
    if (before && before.phase !== 'Released') this.#index(before, false);
    if (after && after.phase !== 'Released') this.#index(after, true);
  }

  #index(claim: ClaimRecord, present: boolean): void {
    const amount = present ? 1 : -1;
    this.open.add(claim.tenantId, claim.poolId, amount);
    if (claim.waiting) this.waiting.add(claim.poolId, claim.tenantId, amount);
    if (claim.request.classId) this.byClass.toggle(claim.request.classId, claim.id, present);
    if (isFinishing(claim)) this.finishing[present ? 'add' : 'delete'](claim.id);
    for (const { clusterId } of claim.placements) {
      if (present) this.feed(clusterId).set(claim, claim);
      else this.feed(clusterId).delete(claim);
    }
    const at = nextDue(claim)?.at;
    if (at && present) this.#timers.set(at + claim.id, { at, claimId: claim.id });
    else if (at) this.#timers.delete(at + claim.id);
  }
}
