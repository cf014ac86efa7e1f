import type { Condition, DesiredClaim, ErrorBody } from '#contracts';
import { withAccepted } from '../../kube/conditions.js';
import { sameJson } from '../../kube/object.js';
import type { ClaimObject } from '../../kube/schemas.js';
import type { Placed } from '../../ledger/desired.js';
import { aboutClaim } from '../../ledger/reports.js';
import { emitEvents, type NewStatus, report, type Step } from '../../runtime/plan.js';

function write(object: ClaimObject, status: NewStatus): Step[] {
  // A mirror gets no event for `Ready`, which saves a write. Its user follows the claim through the API.
  const events = status.conditions.filter(({ type }) => status.managedBy !== 'api' || type !== 'Ready');
  return [{ do: 'replaceStatus', on: 'claim', object, status }, ...emitEvents(object, events)];
}

export const showStatus = (object: ClaimObject, { claim }: DesiredClaim, refusal?: ErrorBody): Step[] =>
  write(object, {
    claimId: claim.id,
    managedBy: claim.managedBy,
    phase: claim.phase,
    hosts: claim.hosts,
    hostCount: claim.hosts.length,
    expiresAt: claim.expiresAt,
    conditions: withAccepted(claim.conditions, refusal),
  });

/** For an object that stands for no claim. Any hosts in its status stay, since a recovery goes by them. */
export const showRefusal = (object: ClaimObject, refusal: ErrorBody): Step[] =>
  write(object, { ...object.status, conditions: withAccepted([], refusal) });

/** The conditions come back through the feed, and so reach the object's status too. */
export const reportProblems = (placed: Placed, conditions: Condition[]): Step[] =>
  sameJson(placed.placement.conditions, conditions)
    ? []
    : [report({ kind: 'conditions', ...aboutClaim(placed), conditions })];
