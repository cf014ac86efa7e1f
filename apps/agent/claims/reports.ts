import type { Condition } from '#contracts';
import { sameJson } from '../kube/object.js';
import type { Placed } from '../ledger/desired.js';
import type { Scope } from '../reconciling/scope.js';

export const about = ({ desired, placement }: Placed): { claimId: string; namespace: string } => ({
  claimId: desired.claim.id,
  namespace: placement.namespace,
});

/** They come back through the feed, and so reach the object's status too. */
export async function reportProblems(scope: Scope, placed: Placed, conditions: Condition[]): Promise<void> {
  if (sameJson(placed.placement.conditions, conditions)) return;
  await scope.report({ kind: 'conditions', ...about(placed), conditions });
}
