import type { DesiredClaim } from '#contracts';
import { CLAIM_ID, FINALIZER, MOVE } from '../../kube/names.js';
import { hasOurSpec, isDeleting, labelOf } from '../../kube/object.js';
import type { ClaimObject } from '../../kube/schemas.js';
import { type DesiredAt, isLeaving } from '../../ledger/desired.js';
import { after, type Answers, ask, type ClaimAnswer, finish, patch, type Plan } from '../../runtime/plan.js';
import type { Outcome } from '../../runtime/queue.js';
import { askToApply, withSpecFieldNames } from './apply.js';
import { removeObject } from './leave.js';
import { NO_MOVE } from './move-stage.js';
import { claimIdOf, standsFor } from './object.js';
import { showRefusal, showStatus } from './status.js';

const hasFinalizer = ({ metadata }: ClaimObject): boolean => metadata.finalizers?.includes(FINALIZER) ?? false;
const isMatched = (object: ClaimObject, { placed }: DesiredAt): boolean => placed.some((one) => standsFor(object, one));

function showAnswer(object: ClaimObject, answer: ClaimAnswer): Plan<Outcome> {
  if ('refusal' in answer) return finish('waiting', ...showRefusal(object, answer.refusal));
  // With no placement, an admin has already released the claim by force, and no later reconcile would say so.
  return finish('done', ...(answer.claim.placements.length === 0 ? showStatus(object, answer.claim) : []));
}

/** Asks for a new claim, or with `claimId` makes the object the owner of that one. */
function planApply(object: ClaimObject, answers: Answers, claimId?: string): Plan<Outcome> {
  const answer = answers.applyClaim;
  if (answer) return showAnswer(object, 'refusal' in answer ? { refusal: withSpecFieldNames(answer.refusal) } : answer);
  // A new claim starts paused if its Cluster is, so the Clusters are read as late as possible.
  if (!answers.rereadClusters) return ask({ ask: 'rereadClusters', namespace: object.metadata.namespace ?? '' });
  return askToApply(object, answers.rereadClusters, claimId === undefined ? undefined : { claimId, takeOver: true });
}

/** The finalizer comes before the claim, so that the agent cannot miss the deletion of a claim's object. */
function planNewClaim({ isTenantNamespace }: DesiredAt, object: ClaimObject, answers: Answers): Plan<Outcome> {
  const isFirst = isTenantNamespace && !answers.rereadClusters;
  return after(isFirst ? [patch('claim', object, { finalizer: true })] : [], planApply(object, answers));
}

/** A request that timed out may have made a claim after all, and then the finalizer is still needed. */
function planDeletion(object: ClaimObject, answers: Answers): Plan<Outcome> {
  if (!hasFinalizer(object)) return finish('done');
  if (!answers.rereadDesired)
    return after([{ do: 'catchUp' }], ask({ ask: 'rereadDesired', address: object.metadata }));
  return isMatched(object, answers.rereadDesired)
    ? finish('done')
    : finish('done', patch('claim', object, { finalizer: false }));
}

/** The object's claim has ended or moved away. The owner of an ended claim stays to show that, and never claims again. */
function planLeftover(object: ClaimObject, known: DesiredClaim): Plan<Outcome> {
  const { managedBy, endCause, phase } = known.claim;
  if (managedBy === 'api' || !endCause) return finish('done', ...removeObject(object));
  const outcome = phase === 'Released' ? 'done' : 'waiting';
  return finish(outcome, patch('claim', object, { ...NO_MOVE, finalizer: false }), ...showStatus(object, known));
}

/** After a restore, an adopted claim takes the place of the lost one whose object is still here. */
function planRelink(object: ClaimObject, adopted: DesiredClaim, answers: Answers): Plan<Outcome> {
  const { id } = adopted.claim;
  if (claimIdOf(object) === undefined || hasFinalizer(object)) return planApply(object, answers, id);
  return finish('done', patch('claim', object, { labels: { [CLAIM_ID]: id } }), ...showStatus(object, adopted));
}

/** A copy of a claim's object. The ledger accepts it only while that claim is open for `clusterctl move`. */
function planAdoption(object: ClaimObject, claimId: string, answers: Answers): Plan<Outcome> {
  const { namespace = '', name, uid } = object.metadata;
  const answer = answers.adoptClaim;
  if (!answer) return ask({ ask: 'adoptClaim', input: { namespace, name, objectUid: uid, claimId } });
  if ('claim' in answer) return showAnswer(object, answer);
  const message = `${answer.refusal.message}; for a new claim, remove the label ${CLAIM_ID}`;
  return showAnswer(object, { refusal: { ...answer.refusal, message } });
}

/** For an object that stands for none of the claims that the agent knows under its name. */
export function planUnmatched(desired: DesiredAt, object: ClaimObject, answers: Answers): Plan<Outcome> {
  if (isDeleting(object)) return planDeletion(object, answers);
  if (object.status?.phase === 'Released' && object.status.managedBy === 'object') return finish('done');
  const claimId = claimIdOf(object);
  if (claimId !== undefined) {
    if (!answers.lookUpClaim) return ask({ ask: 'lookUpClaim', id: claimId });
    if (!answers.rereadDesired) return ask({ ask: 'rereadDesired', address: object.metadata });
    if (isMatched(object, answers.rereadDesired)) return finish('done');
  }
  const known = answers.lookUpClaim?.claim;

  const live = desired.placed.find((one) => !isLeaving(one));
  if (live?.placement.intent === 'show' && !live.desired.openForMove) {
    // Names are unique, so the object that owned the claim is gone, and this one was applied in its place.
    if (live.desired.claim.managedBy === 'object') return planApply(object, answers, live.desired.claim.id);
    if (live.desired.adopted && !known) return planRelink(object, live.desired, answers);
  }
  if (claimId === undefined) return planNewClaim(desired, object, answers);

  const wasShown = object.status?.claimId === claimId;
  if (known && (wasShown || (hasOurSpec(object) && (known.claim.endCause || labelOf(object, MOVE) === undefined)))) {
    return planLeftover(object, known);
  }
  if (!wasShown) return planAdoption(object, claimId, answers);
  const message = `the ledger has no claim ${claimId}; if it was restored from a backup, run: hostledger recover`;
  return showAnswer(object, { refusal: { code: 'FailedPrecondition', message, details: {} } });
}
