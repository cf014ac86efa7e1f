import { MultiMap } from '../collections/multi-map.js';
import { sortedMap, type SortedMap } from '../collections/sorted-map.js';
import { isFree, isWaiting, mayGainHosts, replacerOf } from '../model/facts.js';
import { liveSpec } from '../model/host-indexes.js';
import type { ClaimRecord, HostRecord, PoolRecord } from '../model/records.js';
import { Index, type State, type Swap } from '../model/state.js';
import { CandidateCache } from './candidate-cache.js';
import type { Candidates } from './candidates.js';
import { ruleOf } from './filter.js';
import { nextNeedOf } from './pick.js';
import { compareWithinTenant, grantOf } from './shares.js';

/** One tenant's waiting claims of one shape: if the first cannot be met, none can. */
export interface Queue {
  key: string;
  candidates: Candidates;
  tenantId: string;
  poolId: string;
  need: number;
  claims: SortedMap<ClaimRecord, ClaimRecord>;
}

/** The waiting claims, and which of their queues are worth a look because something changed. */
class Queues implements Index {
  readonly candidates: CandidateCache;
  readonly #queues = new Map<Candidates, Map<string, Queue>>();
  readonly #queueOf = new Map<string, Queue>();
  readonly #byTenant = new MultiMap<string, Queue>();
  /** By pool: queues that only kept hosts could serve. */
  readonly #parked = new MultiMap<string, Queue>();
  #marked = new Set<Queue>();

  constructor(private readonly state: State) {
    this.candidates = new CandidateCache(state);
    for (const claim of state.claims.live()) this.#claimChanged(undefined, claim);
  }

  changed({ kind, before, after }: Swap): void {
    if (kind === 'host') this.#hostChanged(before, after);
    else if (kind === 'claim') this.#claimChanged(before, after);
    else if (kind === 'pool') for (const pool of [before, after]) this.#keepingChanged(pool);
    else if (kind === 'cluster' && after && before?.spec !== after.spec) this.#reachChanged(after.id);
    else if (kind === 'tenant' || (kind === 'status' && before?.hold !== after?.hold)) this.#markAll();
  }

  on(candidates: Candidates): Iterable<Queue> {
    return this.#queues.get(candidates)?.values() ?? [];
  }

  get hasMarked(): boolean {
    return this.#marked.size > 0;
  }

  takeMarked(): Set<Queue> {
    const marked = this.#marked;
    this.#marked = new Set();
    return marked;
  }

  #markAll(): void {
    for (const [, queues] of this.#byTenant.entries()) for (const queue of queues) this.#marked.add(queue);
  }

  park(queue: Queue): void {
    this.#parked.add(queue.poolId, queue);
  }

  #hostChanged(before: HostRecord | undefined, after: HostRecord | undefined): void {
    if (before?.holding && !after?.holding) this.#capFreed(before.spec.poolId, before.holding.tenantId);
    const replacer = before && replacerOf(before);
    if (replacer) this.#capFreed(before.spec.poolId, replacer);
    const sameSpec = liveSpec(before) === liveSpec(after);
    // New labels on a held host can change where its claim may grow.
    const growing = !sameSpec && after?.holding && this.#queueOf.get(after.holding.claimId);
    if (growing) this.#marked.add(growing);
    if (sameSpec && before && after && isFree(before) === isFree(after)) return;
    const left = before ? this.candidates.containing(before) : [];
    if (before) {
      for (const candidates of left) candidates.toggle(before, false);
      this.#unpark(before.spec.poolId);
    }
    if (!after) return;
    for (const candidates of sameSpec ? left : this.candidates.containing(after)) {
      candidates.toggle(after, true);
      if (isFree(after)) for (const queue of this.on(candidates)) this.#marked.add(queue);
    }
    this.#unpark(after.spec.poolId);
  }

  #claimChanged(before: ClaimRecord | undefined, after: ClaimRecord | undefined): void {
    if (before) this.#leave(before);
    if (after && isWaiting(after) && mayGainHosts(after)) this.#join(after);
    if (before && this.#isKeptFor(before)) this.#unpark(before.poolId);
  }

  #keepingChanged(pool: PoolRecord | undefined): void {
    if (!pool?.keeping) return;
    const claim = this.state.claims.get(pool.keeping.claimId);
    this.#claimChanged(claim, claim);
    this.#unpark(pool.id);
  }

  #isKeptFor({ id, poolId }: ClaimRecord): boolean {
    return this.state.pools.get(poolId)?.keeping?.claimId === id;
  }

  /** A cluster reaches other hosts now, so its waiting claims have other candidates. */
  #reachChanged(clusterId: string): void {
    for (const id of [...this.#queueOf.keys()]) {
      const claim = this.state.claims.of(id);
      if (claim.target?.clusterId === clusterId) this.#claimChanged(claim, claim);
    }
  }

  #unpark(poolId: string): void {
    for (const queue of this.#parked.get(poolId)) {
      this.#marked.add(queue);
      this.#parked.delete(poolId, queue);
    }
  }

  #capFreed(poolId: string, tenantId: string): void {
    const queues = this.#byTenant.get(tenantId);
    if (queues.size === 0 || grantOf(this.state, tenantId, poolId).max === Infinity) return;
    for (const queue of queues) if (queue.poolId === poolId) this.#marked.add(queue);
  }

  #join(claim: ClaimRecord): void {
    const candidates = this.candidates.of(claim);
    const { tenantId, poolId } = claim;
    const need = nextNeedOf(claim);
    const spread = ruleOf(claim, 'spread');
    // The hosts that a claim already has narrow its choice, and kept hosts widen it: then it has a shape of its own.
    const alone = this.#isKeptFor(claim) || (claim.phase === 'Bound' && (spread ?? ruleOf(claim, 'together')));
    const key = alone ? claim.id : `${tenantId} ${need} ${spread?.maxPerValue}`;
    let queues = this.#queues.get(candidates);
    if (!queues) {
      this.#queues.set(candidates, (queues = new Map()));
      this.candidates.setInUse(candidates, true);
    }
    let queue = queues.get(key);
    if (!queue) {
      queues.set(key, (queue = { key, candidates, tenantId, poolId, need, claims: sortedMap(compareWithinTenant) }));
      this.#byTenant.add(tenantId, queue);
    }
    queue.claims.set(claim, claim);
    this.#queueOf.set(claim.id, queue);
    this.#marked.add(queue);
  }

  #leave(claim: ClaimRecord): void {
    const queue = this.#queueOf.get(claim.id);
    if (!queue) return;
    this.#queueOf.delete(claim.id);
    queue.claims.delete(claim);
    if (queue.claims.size > 0) return;
    this.#byTenant.delete(queue.tenantId, queue);
    this.#parked.delete(queue.poolId, queue);
    this.#marked.delete(queue);
    const queues = this.#queues.get(queue.candidates);
    queues?.delete(queue.key);
    if (queues?.size === 0) {
      this.#queues.delete(queue.candidates);
      this.candidates.setInUse(queue.candidates, false);
    }
  }
}

export const queuesOf = (state: State): Queues => state.index(Queues);
