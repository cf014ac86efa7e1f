import { type Condition, type ErrorBody, HostledgerError } from '#contracts';
import { hasAnnotation, isApplied, isDeleting } from '../kube/object.js';
import type { Placed } from '../ledger/desired.js';
import { handOffHosts, reportUseAfresh } from '../metal3/hand-off.js';
import { mayBeCarriedOff, parkHosts } from '../metal3/park.js';
import { releaseHosts } from '../metal3/release.js';
import { condition, isAccepted } from '../reconciling/conditions.js';
import type { Outcome } from '../reconciling/queue.js';
import type { Scope } from '../reconciling/scope.js';
import { BLOCK_MOVE, DELETE_FOR_MOVE } from '../resources/names.js';
import type { ClaimObject } from '../resources/schemas.js';
import { applyObject } from './apply.js';
import { createObject } from './mirror.js';
import { mirrorLabels, objectOwns, ownerLabels, specOf, standsFor } from './object.js';
import { about, reportProblems } from './reports.js';
import { checkPauseIsSeen, isPausedHere, marksOf, type Stage, stageOf } from './stage.js';
import { showStatus } from './status.js';

function objectOf(scope: Scope, placed: Placed): ClaimObject | undefined {
  const object = scope.claims.get({ namespace: placed.placement.namespace, name: placed.desired.claim.name });
  return object && standsFor(object, placed) ? object : undefined;
}

/** Comes before all that could cost a host, so that the ledger refuses it. */
async function reportPause(scope: Scope, placed: Placed, stage: Stage, object: ClaimObject | undefined): Promise<void> {
  const { desired, placement } = placed;
  if (placement.intent !== 'show') return;
  const paused = stage === 'opening' || isPausedHere(scope, placement.namespace, desired.claim.workloadCluster, object);
  const isUncertain = stage === 'open' || stage === 'settling';
  if (paused !== desired.pausedByCluster && (paused || !isUncertain)) {
    await scope.report({ kind: 'paused', ...about(placed), paused });
  }
}

/** The deletion of an owner releases its claim, unless it is clusterctl's. The finalizer stays until the hosts are let go. */
async function onDeletion(scope: Scope, placed: Placed, object: ClaimObject): Promise<ErrorBody | undefined> {
  let refusal: ErrorBody | undefined;
  if (objectOwns(placed) && !hasAnnotation(object, DELETE_FOR_MOVE)) {
    await checkPauseIsSeen(scope, placed);
    refusal = await scope.report({ kind: 'deleted', ...about(placed), objectUid: object.metadata.uid });
    if (!refusal) return undefined;
  }
  if (!refusal || scope.isClosed(placed.placement.namespace)) await scope.claims.mark(object, { finalizer: false });
  // Any finalizer can keep the object for long, and it must not name a host that has been let go.
  const kept = objectOf(scope, placed);
  if (kept) await showStatus(scope, kept, placed.desired, refusal);
  else scope.wake('claim', object.metadata);
  return refusal;
}

/** Brings spec, metadata and status into line, each from the side that owns it. */
async function sync(scope: Scope, placed: Placed, stage: Stage, found: ClaimObject): Promise<ErrorBody | undefined> {
  let { desired } = placed;
  let object = found;
  let refusal: ErrorBody | undefined;
  const { claim } = desired;
  const takeOver =
    desired.adopted && claim.managedBy === 'api' && placed.placement.intent === 'show' && isApplied(object);
  const owns = objectOwns(placed) || takeOver;
  if (takeOver || (owns && !isAccepted(object))) {
    await checkPauseIsSeen(scope, placed);
    if ((object.spec?.count ?? 1) < claim.hosts.length) await reportUseAfresh(scope, placed);
    const answer = await applyObject(scope, object, { claimId: claim.id, takeOver });
    if (answer instanceof HostledgerError) refusal = answer;
    else desired = answer;
  }
  if (!owns) object = await scope.claims.replaceSpec(object, specOf(placed));
  const marks = marksOf(stage);
  const labels = { ...(owns ? ownerLabels(desired, object) : mirrorLabels(desired)), ...marks.labels };
  object = await scope.claims.mark(object, {
    ...marks,
    labels,
    finalizer: desired.claim.managedBy === 'object' && owns,
  });
  await showStatus(scope, object, desired, refusal);
  return refusal;
}

/** The ledger is told first, then Metal3 is made to let go, and only then may clusterctl go on. */
async function letMoveGoOn(scope: Scope, placed: Placed, object: ClaimObject | undefined): Promise<Condition[]> {
  if (!object || isDeleting(object) || !hasAnnotation(object, BLOCK_MOVE)) return [];
  const obstacles = await parkHosts(scope, placed);
  if (obstacles.length > 0) return [condition('MoveBlocked', true, 'HostsNotReady', obstacles.join('; '))];
  await scope.claims.mark(object, { annotations: { [BLOCK_MOVE]: undefined } });
  return [];
}

/** A running Cluster here ends the move, unless another cluster may be driving the hosts by now. */
async function closeMove(scope: Scope, placed: Placed, object: ClaimObject | undefined): Promise<Condition[]> {
  if (await mayBeCarriedOff(scope, placed, !object || isDeleting(object))) {
    const message =
      'its BareMetalHosts are gone, and no cluster has adopted it; if none will, an admin must run: hostledger claim close-move';
    return [condition('MoveBlocked', true, 'NotArrived', message)];
  }
  await scope.report({ kind: 'openForMove', ...about(placed), open: false });
  return [];
}

async function tendHosts(scope: Scope, placed: Placed, stage: Stage): Promise<Condition[]> {
  if (stage === 'open') return letMoveGoOn(scope, placed, objectOf(scope, placed));
  if (stage === 'closing') return closeMove(scope, placed, objectOf(scope, placed));
  if (stage === 'settling') return [];
  const problems = [...(await releaseHosts(scope, placed)), ...(await handOffHosts(scope, placed))];
  const refusal = stage === 'opening' && (await scope.report({ kind: 'openForMove', ...about(placed), open: true }));
  return refusal ? [...problems, condition('MoveBlocked', true, 'HostsReleasing', refusal.message)] : problems;
}

/** A claim that is at home here, or that a move is bringing. */
export async function show(scope: Scope, placed: Placed): Promise<Outcome> {
  const problems: Condition[] = [];
  let object = objectOf(scope, placed);
  if (!object && !placed.desired.openForMove) {
    const created = await createObject(scope, placed);
    if (!created) return 'waiting';
    if ('metadata' in created) object = created;
    else problems.push(created);
  }
  const stage = stageOf(scope, placed, object);
  await reportPause(scope, placed, stage, object);

  let refusal: ErrorBody | undefined;
  if (object && isDeleting(object)) {
    refusal = await onDeletion(scope, placed, object);
  } else if (object) {
    refusal = await sync(scope, placed, stage, object);
    const { uid } = object.metadata;
    if (placed.placement.intent === 'arrive' && placed.placement.objectUid !== uid) {
      await scope.report({ kind: 'arrived', ...about(placed), objectUid: uid });
    }
    if (stageOf(scope, placed, objectOf(scope, placed)) !== stage) scope.wake('claim', object.metadata);
  }
  problems.push(...(await tendHosts(scope, placed, stage)));
  await reportProblems(scope, placed, problems);
  return refusal || problems.length > 0 ? 'waiting' : 'done';
}
