const FREE_FAILURES = 3;
const FIRST_REST_MS = 60_000;
const LONGEST_REST_MS = 3_600_000;

/**
 * Each failed set-up quarantines a host and brings the next, so a claim whose parameters can never work would run
 * through the whole pool in moments. After a few failures in a row it rests, longer each time.
 */
export class Setbacks {
  private readonly claims = new Map<string, { failures: number; restsUntil: number }>();

  /** Gives how long the claim now rests. */
  record(claimId: string, failed: boolean, now: number): number {
    const failures = (this.claims.get(claimId)?.failures ?? 0) + 1;
    this.claims.delete(claimId);
    for (const [id, { restsUntil }] of this.claims) if (restsUntil + LONGEST_REST_MS < now) this.claims.delete(id);
    if (!failed) return 0;
    const restMs =
      failures < FREE_FAILURES ? 0 : Math.min(FIRST_REST_MS * 2 ** (failures - FREE_FAILURES), LONGEST_REST_MS);
    this.claims.set(claimId, { failures, restsUntil: now + restMs });
    return restMs;
  }

  isResting(claimId: string | undefined, now: number): boolean {
    return (this.claims.get(claimId ?? '')?.restsUntil ?? 0) > now;
  }
}
