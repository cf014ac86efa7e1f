import { durationMs } from '#contracts';
import { later } from '../model/facts.js';
import type { ClaimRecord, PoolRecord } from '../model/records.js';
import type { Events } from '../model/rule.js';

const DAY_MS = 86_400_000;

/** When a lease that starts now ends. A pool with a longest lease gives none longer, and none without end. */
export function leaseEnd(pool: PoolRecord, lease: string | undefined, now: string): string | undefined {
  const { maxLease } = pool.spec;
  const length = lease && (!maxLease || durationMs(lease) < durationMs(maxLease)) ? lease : maxLease;
  return length && later(now, length);
}

/** The warning comes a day before the end, or in the last fifth of a shorter lease. */
export function warningOf(expiresAt: string | undefined, now: string): string | undefined {
  if (expiresAt === undefined) return undefined;
  const end = Date.parse(expiresAt);
  return new Date(end - Math.min(DAY_MS, Math.floor((end - Date.parse(now)) / 5))).toISOString();
}

export function* changeLease(claim: ClaimRecord, expiresAt: string | undefined, now: string): Events {
  if (claim.lease?.expiresAt === expiresAt) return;
  yield { type: 'ClaimLeaseChanged', data: { claimId: claim.id, expiresAt, warnAt: warningOf(expiresAt, now) } };
}
