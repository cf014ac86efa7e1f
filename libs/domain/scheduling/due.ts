import type { DomainEvent } from '#contracts';
import { isOpen, isPaused, later } from '../model/facts.js';
import type { ClaimRecord } from '../model/records.js';

export interface Due {
  at: string;
  event: DomainEvent;
}

/** The next thing that time alone will do to a claim. A pause puts off whatever would take hosts or end it. */
export function nextDue(claim: ClaimRecord): Due | undefined {
  const { id: claimId, lease, waiting, request } = claim;
  if (!isOpen(claim) || (!lease && !waiting)) return undefined;
  let first: Due | undefined;
  const consider = (at: string, event: DomainEvent): void => {
    if (!first || at < first.at) first = { at, event };
  };
  if (lease && !lease.warned) consider(lease.warnAt, { type: 'ClaimLeaseEnding', data: { claimId } });
  if (waiting?.keptUntil) consider(waiting.keptUntil, { type: 'ClaimKeepingLapsed', data: { claimId } });
  if (isPaused(claim)) return first;
  if (lease) consider(lease.expiresAt, { type: 'ClaimEnded', data: { claimId, cause: 'LeaseExpired' } });
  if (waiting && request.maxWait && request.count > claim.metCount) {
    consider(
      later(waiting.since, request.maxWait),
      claim.phase === 'Pending'
        ? { type: 'ClaimEnded', data: { claimId, cause: 'WaitTimedOut' } }
        : { type: 'ClaimGrowthAbandoned', data: { claimId, count: claim.metCount } },
    );
  }
  return first;
}
