import { compareText } from '../collections/sorted-map.js';
import { later, mayGainHosts } from '../model/facts.js';
import type { ClaimRecord } from '../model/records.js';
import type { State } from '../model/state.js';
import type { Candidates } from './candidates.js';
import { nextNeedOf, NO_HOSTS, pick, poolCouldMeet } from './pick.js';
import { queuesOf } from './queues.js';
import { compareAge, roomOf } from './shares.js';

/** A claim that its cap or its pool rules out blocks nobody. */
const isWorthKeepingFor = (state: State, claim: ClaimRecord, candidates: Candidates): boolean =>
  mayGainHosts(claim) &&
  roomOf(state, claim.tenantId, claim.poolId) >= nextNeedOf(claim) &&
  poolCouldMeet(state, claim, candidates);

/** The free hosts that this claim may not take, because they are kept for another. */
export function keptFrom(state: State, claim: ClaimRecord): ReadonlySet<string> {
  const keeper = state.claims.get(state.pools.of(claim.poolId).keeping?.claimId);
  if (!keeper || keeper.id === claim.id) return NO_HOSTS;
  const candidates = queuesOf(state).candidates.of(keeper);
  return isWorthKeepingFor(state, keeper, candidates) ? new Set(pick(state, keeper, candidates)) : NO_HOSTS;
}

const patientSince = ({ waits: [next], createdAt }: ClaimRecord): string =>
  next?.keepingLapsedAt ?? next?.since ?? createdAt;

const comparePatience = (a: ClaimRecord, b: ClaimRecord): number =>
  compareText(patientSince(a), patientSince(b)) || compareAge(a, b);

/**
 * The claim that has waited longest among those that `taker` is about to pass over once too often.
 * Keeping starts only then, so hosts never stand idle for a claim that nobody competes with.
 */
export function starvedBy(state: State, taker: ClaimRecord, hostIds: string[], now: string): ClaimRecord | undefined {
  const pool = state.pools.of(taker.poolId);
  // In the common case the taker is the only claim that waits.
  if (state.claimIndexes.waiting.sum(pool.id) < 2) return undefined;
  if (pool.keeping || (pool.keepingLapsedAt && later(pool.keepingLapsedAt, pool.spec.keepAfter) > now))
    return undefined;
  let starved: ClaimRecord | undefined;
  for (const candidates of new Set(
    hostIds.flatMap((id) => queuesOf(state).candidates.containing(state.hosts.of(id))),
  )) {
    for (const queue of queuesOf(state).on(candidates)) {
      const claim = queue.need > 1 ? queue.claims.minKey() : undefined;
      if (!claim || claim.id === taker.id || later(patientSince(claim), pool.spec.keepAfter) > now) continue;
      if (starved && comparePatience(starved, claim) < 0) continue;
      if (!isWorthKeepingFor(state, claim, candidates)) continue;
      const wanted = pick(state, claim, candidates);
      if (wanted.length < queue.need && wanted.some((id) => hostIds.includes(id))) starved = claim;
    }
  }
  return starved;
}
