import { durationMs, PoolSpec } from '#contracts';
import type { ClaimRecord, PoolRecord } from '../../model/records.js';
import { ruleOf } from '../filter.js';
import { graceMs } from '../leases.js';

/** The calendar counts in epoch milliseconds, and what has no end ends at Infinity. */
export const msOf = (time: string | undefined): number => (time === undefined ? Infinity : Date.parse(time));
export const timeAt = (ms: number): string => new Date(ms).toISOString();

/** A pool's settings for bookings and lending, in milliseconds. */
export interface Terms {
  turnaround: number;
  bookAhead: number;
  notice: number;
  minRun: number;
}

const known = new WeakMap<PoolSpec, Terms>();

export function poolTerms({ spec }: PoolRecord): Terms {
  let terms = known.get(spec);
  if (terms) return terms;
  terms = {
    turnaround: durationMs(spec.turnaround ?? (spec.cleaning === 'none' ? '0s' : '1h')),
    bookAhead: durationMs(spec.bookAhead ?? '90d'),
    notice: durationMs(spec.preemptionNotice ?? '15m'),
    minRun: durationMs(spec.minRun ?? '0s'),
  };
  known.set(spec, terms);
  return terms;
}

export const bookedEnd = ({ request }: ClaimRecord): number => msOf(request.startAt) + durationMs(request.lease ?? '');

/** When the claim gives up its hosts unless it is renewed, grace included. `boundAt` counts if it has none yet. */
export function overAt(pool: PoolRecord, claim: ClaimRecord, boundAt: number): number {
  const { lease, request } = claim;
  if (lease?.grace) return msOf(lease.grace.until);
  if (lease) {
    const end = msOf(lease.expiresAt);
    return request.startAt === undefined ? end + graceMs(pool, end - msOf(lease.since)) : end;
  }
  if (claim.phase !== 'Pending') return Infinity;
  if (request.startAt !== undefined) return bookedEnd(claim);
  const length = Math.min(
    ...[ruleOf(claim, 'lease'), pool.spec.maxLease].map((one) => (one ? durationMs(one) : Infinity)),
  );
  return boundAt + length + graceMs(pool, length);
}

/** When a pre-emptible claim can be ended at the earliest, if it is told at `now`. */
export function preemptibleAt({ notice, minRun }: Terms, claim: ClaimRecord, now: number): number {
  if (claim.preemptAt) return msOf(claim.preemptAt);
  return Math.max(now + notice, (claim.boundAt ? msOf(claim.boundAt) : now) + minRun);
}

/** When hosts that are asked back now are ready at the latest. */
export function reclaimedAt(pool: PoolRecord, now: number): number {
  const { notice, minRun, turnaround } = poolTerms(pool);
  return now + Math.max(notice, minRun) + turnaround;
}
