import type { DesiredClaim, ErrorBody } from '#contracts';
import { announce, withTimes, withVerdict } from '../reconciling/conditions.js';
import type { Scope } from '../reconciling/scope.js';
import type { ClaimObject, ClaimStatus } from '../resources/schemas.js';

async function write(scope: Scope, object: ClaimObject, status: ClaimStatus): Promise<void> {
  if ((await scope.claims.replaceStatus(object, status)) === object) return;
  const { managedBy, conditions = [] } = status;
  // Whoever uses the API reads a claim's progress there, and a mirror should cost no more writes than it must.
  const told = managedBy === 'api' ? conditions.filter(({ type }) => type !== 'Ready') : conditions;
  await announce(scope, object, told, object.status?.conditions);
}

export function showStatus(
  scope: Scope,
  object: ClaimObject,
  { claim }: DesiredClaim,
  refusal?: ErrorBody,
): Promise<void> {
  return write(scope, object, {
    claimId: claim.id,
    managedBy: claim.managedBy,
    phase: claim.phase,
    hosts: claim.hosts,
    hostCount: claim.hosts.length,
    expiresAt: claim.expiresAt,
    observedGeneration: object.metadata.generation,
    conditions: withTimes(withVerdict(claim.conditions, refusal), object.status?.conditions),
  });
}

/** For an object that stands for no claim. The hosts that it may show are kept, as evidence after a restore. */
export function showRefusal(scope: Scope, object: ClaimObject, refusal: ErrorBody): Promise<void> {
  return write(scope, object, {
    ...object.status,
    observedGeneration: object.metadata.generation,
    conditions: withTimes(withVerdict([], refusal), object.status?.conditions),
  });
}
