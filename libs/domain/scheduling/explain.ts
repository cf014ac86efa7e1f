import type { Explanation, WaitReason } from '#contracts';
import { isFree, isPaused, isWaiting, keepsFailing, needOf } from '../model/facts.js';
import type { ClaimRecord, HostRecord } from '../model/records.js';
import type { State } from '../model/state.js';
import { hostsMatching } from './candidate-cache.js';
import type { Candidates } from './candidates.js';
import { filterOf, ruleOf } from './filter.js';
import { keptFrom } from './keeping.js';
import { metal3Refusal } from './metal3-refusal.js';
import { poolCouldMeet } from './pick.js';
import { queuesOf } from './queues.js';
import { compareTurns, grantOf, roomOf, usedOf } from './shares.js';

export const waitMessages: Record<WaitReason, string> = {
  NotEnoughHosts: 'too few matching hosts are free',
  CapReached: "the tenant's cap in this pool leaves too little room",
  ExceedsCap: "the count is above the tenant's cap in this pool, so it can never be met",
  ExceedsPool: 'the pool has too few matching hosts, so it can never be met',
  Paused: 'the claim is paused',
  SetUpKeepsFailing:
    'its hosts failed their set-up one after another; correct its parameters, or change it to try again',
  LedgerOnHold: 'the ledger is on hold, and binds nothing until an admin recovers it',
};

/** Why a waiting claim waits, at a cost that does not grow with the fleet. */
export function waitReason(state: State, claim: ClaimRecord): WaitReason {
  if (state.status.hold) return 'LedgerOnHold';
  if (isPaused(claim)) return 'Paused';
  if (keepsFailing(claim)) return 'SetUpKeepsFailing';
  if (claim.request.count > grantOf(state, claim.tenantId, claim.poolId).max) return 'ExceedsCap';
  if (!poolCouldMeet(state, claim, queuesOf(state).candidates.of(claim))) return 'ExceedsPool';
  return roomOf(state, claim.tenantId, claim.poolId) < needOf(claim) ? 'CapReached' : 'NotEnoughHosts';
}

function claimsAhead(state: State, claim: ClaimRecord, rivals: Iterable<Candidates>): number {
  const keeperId = state.pools.of(claim.poolId).keeping?.claimId;
  if (keeperId === claim.id) return 0;
  let ahead = 0;
  for (const candidates of rivals) {
    for (const queue of queuesOf(state).on(candidates)) {
      if (waitReason(state, queue.claims.minKey()!) !== 'NotEnoughHosts') continue;
      for (const other of queue.claims.keys())
        if (other.id === keeperId || compareTurns(state, other, claim) < 0) ahead++;
    }
  }
  return ahead;
}

type Bucket = 'held' | 'dirty' | 'quarantined' | 'inMaintenance' | 'kept' | 'free';

function bucketOf(host: HostRecord, kept: ReadonlySet<string>): Bucket {
  if (host.holding) return 'held';
  if (host.state === 'Dirty') return 'dirty';
  if (host.state === 'Quarantined') return 'quarantined';
  if (!isFree(host)) return 'inMaintenance';
  return kept.has(host.id) ? 'kept' : 'free';
}

function sentence(claim: ClaimRecord, numbers: Omit<Explanation, 'message'>): string {
  const { needs, matching, held, ahead, notForHandOff, cap, reason } = numbers;
  if (!reason) return claim.phase === 'Bound' ? 'it has all its hosts' : 'it has ended';
  const some = (count: number, text: string): string[] => (count > 0 ? [`${count} ${text}`] : []);
  const spread = ruleOf(claim, 'spread');
  const together = ruleOf(claim, 'together');
  const rules = [
    ...(spread ? [`, at most ${spread.maxPerValue} per ${spread.label}`] : []),
    ...(together ? [`, all on one ${together.label}`] : []),
  ];
  const refusals = Object.entries(numbers.metal3Refusals ?? {}).map(([what, count]) => `${count} with ${what}`);
  const states = [
    ...some(held, held === 1 ? 'is held' : 'are held'),
    ...some(numbers.dirty, 'dirty'),
    ...some(numbers.quarantined, 'quarantined'),
    ...some(numbers.inMaintenance, 'in maintenance'),
    ...some(numbers.kept, 'kept for another claim'),
    `${numbers.free} free`,
  ];
  return [
    `needs ${needs}${rules.join('')}`,
    `${matching} match`,
    states.join(', '),
    ...some(notForHandOff, `more would, but Metal3 cannot drive them (${refusals.join(', ')})`),
    ...some(ahead, ahead === 1 ? 'claim is ahead' : 'claims are ahead'),
    ...(cap && (reason === 'CapReached' || reason === 'ExceedsCap')
      ? [`the tenant holds ${cap.held} of ${cap.max}`, ...some(cap.quarantined ?? 0, 'in quarantine count too')]
      : []),
    ...(reason === 'NotEnoughHosts' ? [] : [waitMessages[reason]]),
  ].join('; ');
}

function capOf(state: State, { tenantId, poolId }: ClaimRecord): Explanation['cap'] {
  const { max } = grantOf(state, tenantId, poolId);
  const held = state.hostIndexes.held.get(poolId, tenantId);
  return max === Infinity ? undefined : { max, held, quarantined: usedOf(state, tenantId, poolId) - held || undefined };
}

/** Counts alone, so that it tells a tenant nothing of who else holds or waits. */
export function explain(state: State, claim: ClaimRecord): Explanation {
  const filter = filterOf(state, claim);
  const kept = keptFrom(state, claim);
  const counts = {
    held: 0,
    dirty: 0,
    quarantined: 0,
    inMaintenance: 0,
    kept: 0,
    free: 0,
    matching: 0,
    notForHandOff: 0,
  };
  const refusals: Record<string, number> = {};
  const rivals = new Set<Candidates>();
  for (const host of hostsMatching(state, { ...filter, handOff: false })) {
    const refusal = filter.handOff && metal3Refusal(host.spec);
    if (refusal) {
      counts.notForHandOff++;
      refusals[refusal] = (refusals[refusal] ?? 0) + 1;
      continue;
    }
    counts.matching++;
    counts[bucketOf(host, kept)]++;
    if (isWaiting(claim)) for (const candidates of queuesOf(state).candidates.containing(host)) rivals.add(candidates);
  }
  const numbers = {
    ...counts,
    metal3Refusals: counts.notForHandOff > 0 ? refusals : undefined,
    reason: isWaiting(claim) ? waitReason(state, claim) : undefined,
    needs: needOf(claim),
    ahead: claimsAhead(state, claim, rivals),
    cap: capOf(state, claim),
  };
  return { message: sentence(claim, numbers), ...numbers };
}
