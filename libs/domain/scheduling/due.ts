import type { DomainEvent } from '#contracts';
import { isOpen, isPaused, later } from '../model/facts.js';
import type { ClaimRecord, PoolRecord } from '../model/records.js';
import type { Context } from '../model/rule.js';
import { State } from '../model/state.js';
import { leaseIsUp } from './leases.js';

export interface Due {
  at: string;
  event: DomainEvent | ((state: State, moment: Pick<Context, 'now' | 'servedSince'>) => DomainEvent);
}

/** The next thing that time alone will do to a claim. A pause puts off whatever would take hosts or end it. */
export function nextDue(claim: ClaimRecord): Due | undefined {
  const { id: claimId, lease, request } = claim;
  if (!isOpen(claim) || (!lease && !request.maxWait)) return undefined;
  let first: Due | undefined;
  const consider = (at: string, event: Due['event']): void => {
    if (!first || at < first.at) first = { at, event };
  };
  if (lease && !lease.warned) consider(lease.warnAt, { type: 'ClaimLeaseEnding', data: { claimId } });
  if (isPaused(claim)) return first;
  if (lease) consider(lease.grace?.until ?? lease.expiresAt, (state, moment) => leaseIsUp(state, claim, lease, moment));
  const growth = claim.waits.find(({ cause }) => cause === 'Growth');
  if (growth && request.maxWait) {
    consider(
      later(growth.since, request.maxWait),
      claim.phase === 'Pending'
        ? { type: 'ClaimEnded', data: { claimId, cause: 'WaitTimedOut' } }
        : { type: 'ClaimGrowthAbandoned', data: { claimId, count: claim.metCount } },
    );
  }
  return first;
}

export const keepingDue = ({ keeping }: PoolRecord): Due | undefined =>
  keeping && { at: keeping.until, event: { type: 'ClaimKeepingLapsed', data: { claimId: keeping.claimId } } };
