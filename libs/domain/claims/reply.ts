import { failedPrecondition, type Claim } from '#contracts';
import type { Wait } from '../model/records.js';
import type { State } from '../model/state.js';
import { explain } from '../scheduling/explain.js';
import { showClaim } from './views.js';

export function showClaimById(state: State, id: string, input: { dryRun?: boolean; requestId?: string }): Claim {
  const claim = state.claims.of(id);
  return input.dryRun ? { ...showClaim(state, claim), explanation: explain(state, claim) } : showClaim(state, claim);
}

/** With `wait: false`, a request that leaves the claim with such a wait is refused, and so rolled back. */
export const refusingToWait =
  (causes: readonly Wait['cause'][]) =>
  (state: State, id: string, { wait }: { wait?: boolean }): void => {
    const claim = state.claims.of(id);
    if (wait !== false || !claim.waits.some(({ cause }) => causes.includes(cause))) return;
    const explanation = explain(state, claim);
    throw failedPrecondition(`claim ${claim.name} would have to wait: ${explanation.message}`, { explanation });
  };
