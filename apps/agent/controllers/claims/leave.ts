import type { Condition } from '#contracts';
import { isDeleting } from '../../kube/object.js';
import type { ClaimObject } from '../../kube/schemas.js';
import type { Placed } from '../../ledger/desired.js';
import { aboutClaim } from '../../ledger/reports.js';
import { after, type Answers, ask, finish, patch, type Plan, remove, report, type Step } from '../../runtime/plan.js';
import type { Outcome } from '../../runtime/queue.js';
import { NO_MOVE } from './move-stage.js';
import { objectOwns, ownerLabels } from './object.js';
import { reportProblems, showStatus } from './status.js';

export interface ObservedLeaving {
  /** The object of an ended claim. That of a claim which lives on elsewhere has been removed already. */
  object: ClaimObject | undefined;
  /** What in this cluster still drives the claim's hosts. */
  problems: Condition[];
}

/** The finalizer goes first, so that the deletion is never taken for a release. */
export const removeObject = (object: ClaimObject): Step[] => [
  patch('claim', object, { finalizer: false }),
  remove('claim', object),
];

/** A mirror is deleted. An owner is the user's to delete, and only loses what the agent needed on it. */
function releaseObject(placed: Placed, object: ClaimObject): Step[] {
  if (!objectOwns(placed)) return removeObject(object);
  if (isDeleting(object)) return [patch('claim', object, { finalizer: false })];
  const labels = { ...ownerLabels(placed.desired, object), ...NO_MOVE.labels };
  return [patch('claim', object, { ...NO_MOVE, labels, finalizer: false })];
}

/** A claim that has ended, or lives on elsewhere. The ledger is told once nothing here shows or drives its hosts. */
export function planLeave(placed: Placed, { object, problems }: ObservedLeaving, answers: Answers): Plan<Outcome> {
  if (problems.length > 0) {
    return finish(
      'waiting',
      ...(object ? showStatus(object, placed.desired) : []),
      ...reportProblems(placed, problems),
    );
  }
  if (object && !answers.rereadClaim) {
    return after(releaseObject(placed, object), ask({ ask: 'rereadClaim', address: object.metadata }));
  }
  const kept = answers.rereadClaim?.object;
  const status = kept && kept.metadata.uid === object?.metadata.uid ? showStatus(kept, placed.desired) : [];
  return finish('done', ...status, report({ kind: 'gone', ...aboutClaim(placed) }), { do: 'forgetPlacement', placed });
}
