import type { ErrorBody } from '#contracts';
import { isAccepted } from '../../kube/conditions.js';
import { DELETE_FOR_MOVE } from '../../kube/names.js';
import { hasAnnotation, isApplied } from '../../kube/object.js';
import type { ClaimObject, ClusterObject } from '../../kube/schemas.js';
import type { Placed } from '../../ledger/desired.js';
import { aboutClaim } from '../../ledger/reports.js';
import { after, type Answers, ask, finish, patch, type Plan, report, type Step } from '../../runtime/plan.js';
import { planUseReports } from '../metal3/use.js';
import { askToApply, withSpecFieldNames } from './apply.js';
import { moveMetadata, type MoveStage } from './move-stage.js';
import { mirrorLabels, objectOwns, ownerLabels, specOf, standsFor } from './object.js';
import { checkNotJustPaused } from './pause.js';
import { showStatus } from './status.js';

export interface ObservedObject {
  object: ClaimObject;
  clusters: ClusterObject[];
  stage: MoveStage;
  isNamespaceClosed: boolean;
  canHandOff: boolean;
}

/** The result is the ledger's refusal of what the object asks for, if there is one. */
type SyncPlan = Plan<ErrorBody | undefined>;

/** Brings spec, metadata and status into line, each from the side that owns it. */
export function planSync(
  placed: Placed,
  { object, clusters, stage, canHandOff }: ObservedObject,
  answers: Answers,
): SyncPlan {
  const { claim, adopted } = placed.desired;
  const { intent, objectUid } = placed.placement;
  const takeOver = adopted && claim.managedBy === 'api' && intent === 'show' && isApplied(object);
  const owns = objectOwns(placed) || takeOver;
  const answer = answers.applyClaim;
  if (!answer && (takeOver || (owns && !isAccepted(object)))) {
    if (answers.rereadClusters) return askToApply(object, answers.rereadClusters, { claimId: claim.id, takeOver });
    const unchecked = checkNotJustPaused(placed, clusters, answers);
    if (unchecked) return unchecked;
    // The request says whether the claim is paused, so the Clusters are read as late as possible.
    const reread = ask({ ask: 'rereadClusters', namespace: placed.placement.namespace });
    if ((object.spec?.count ?? 1) >= claim.hosts.length) return reread;
    // A lower count gives up the hosts that the ledger believes idle, so it must first hear which are in use.
    const use = planUseReports(placed, canHandOff, answers);
    return 'result' in use ? after(use.steps, reread) : use;
  }

  const desired = answer && 'claim' in answer ? answer.claim : placed.desired;
  const refusal = answer && 'refusal' in answer ? withSpecFieldNames(answer.refusal) : undefined;
  const move = moveMetadata(stage);
  const labels = { ...(owns ? ownerLabels(desired, object) : mirrorLabels(desired)), ...move.labels };
  const steps: Step[] = owns ? [] : [{ do: 'replaceSpec', on: 'claim', object, spec: specOf(placed) }];
  steps.push(
    patch('claim', object, { ...move, labels, finalizer: desired.claim.managedBy === 'object' && owns }),
    ...showStatus(object, desired, refusal),
  );
  const { uid } = object.metadata;
  if (intent === 'arrive' && objectUid !== uid)
    steps.push(report({ kind: 'arrived', ...aboutClaim(placed), objectUid: uid }));
  return finish(refusal, ...steps);
}

/** Deleting an owner releases its claim, unless clusterctl did it. The finalizer stays until the hosts are let go. */
export function planDeletion(
  placed: Placed,
  { object, clusters, isNamespaceClosed }: ObservedObject,
  answers: Answers,
): SyncPlan {
  if (objectOwns(placed) && !hasAnnotation(object, DELETE_FOR_MOVE)) {
    if (!answers.report) {
      return (
        checkNotJustPaused(placed, clusters, answers) ??
        ask({ ask: 'report', report: { kind: 'deleted', ...aboutClaim(placed), objectUid: object.metadata.uid } })
      );
    }
    if (!answers.report.refusal) return finish(undefined);
  }
  const refusal = answers.report?.refusal;
  if (!answers.rereadClaim) {
    const removeFinalizer = !refusal || isNamespaceClosed ? [patch('claim', object, { finalizer: false })] : [];
    return after(removeFinalizer, ask({ ask: 'rereadClaim', address: object.metadata }));
  }
  // A finalizer can keep the object for long, and meanwhile its status must not name a host that has been let go.
  const kept = answers.rereadClaim.object;
  if (kept && standsFor(kept, placed)) return finish(refusal, ...showStatus(kept, placed.desired, refusal));
  return finish(refusal, { do: 'requeue', on: 'claim', address: object.metadata });
}
