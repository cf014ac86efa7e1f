import type { Condition } from '#contracts';
import { condition } from '../../kube/conditions.js';
import { BLOCK_MOVE } from '../../kube/names.js';
import { hasAnnotation, isDeleting } from '../../kube/object.js';
import type { ClaimObject } from '../../kube/schemas.js';
import type { Placed } from '../../ledger/desired.js';
import { aboutClaim } from '../../ledger/reports.js';
import { type Answers, ask, finish, patch, type Plan, report } from '../../runtime/plan.js';
import { planMovedAwayCheck } from '../metal3/park.js';

const moveBlocked = (reason: string, message: string): Condition => condition('MoveBlocked', true, reason, message);

/** First of all, the ledger records that clusterctl may take the claim. `problems` are those that it already has. */
export function planOpenMove(placed: Placed, problems: Condition[], answers: Answers): Plan<Condition[]> {
  if (!answers.report)
    return ask({ ask: 'report', report: { kind: 'openForMove', ...aboutClaim(placed), open: true } });
  const { refusal } = answers.report;
  return finish(refusal ? [...problems, moveBlocked('HostsReleasing', refusal.message)] : problems);
}

export const blocksMove = (object: ClaimObject): boolean => !isDeleting(object) && hasAnnotation(object, BLOCK_MOVE);

/** Lets clusterctl go on, unless parking the claim's BareMetalHosts met obstacles. */
export function planUnblockMove(object: ClaimObject, obstacles: string[]): Plan<Condition[]> {
  if (obstacles.length > 0) return finish([moveBlocked('HostsNotReady', obstacles.join('; '))]);
  return finish([], patch('claim', object, { annotations: { [BLOCK_MOVE]: undefined } }));
}

/** A running Cluster here ends the move, unless another cluster may be driving the hosts by now. */
export function planCloseMove(
  placed: Placed,
  { object, canHandOff }: { object: ClaimObject | undefined; canHandOff: boolean },
  answers: Answers,
): Plan<Condition[]> {
  const movedAway = planMovedAwayCheck(placed, { canHandOff, isClaimGone: !object || isDeleting(object) }, answers);
  if (!('result' in movedAway)) return movedAway;
  if (!movedAway.result) return finish([], report({ kind: 'openForMove', ...aboutClaim(placed), open: false }));
  const message =
    'its BareMetalHosts are gone, and no cluster has adopted it; if none will, an admin must run: hostledger claim close-move';
  return finish([moveBlocked('NotArrived', message)]);
}
