import { type DesiredClaim, failedPrecondition, HostledgerError } from '#contracts';
import { hasOurSpec, isDeleting, labelOf } from '../kube/object.js';
import type { Placed } from '../ledger/desired.js';
import type { Outcome } from '../reconciling/queue.js';
import type { Scope } from '../reconciling/scope.js';
import { CLAIM_ID, FINALIZER, MOVE } from '../resources/names.js';
import type { ClaimObject } from '../resources/schemas.js';
import { applyObject } from './apply.js';
import { removeObject } from './leave.js';
import { claimIdOf, standsFor } from './object.js';
import { NO_MOVE } from './stage.js';
import { showRefusal, showStatus } from './status.js';

async function settle(scope: Scope, object: ClaimObject, answer: DesiredClaim | HostledgerError): Promise<Outcome> {
  if (answer instanceof HostledgerError) {
    await showRefusal(scope, object, answer);
    return 'waiting';
  }
  scope.desired.accept(answer);
  // A claim that was forced to its end before the object had heard of it.
  if (answer.placements.length === 0) await showStatus(scope, object, answer);
  return 'done';
}

/** The finalizer comes first, so that no claim exists whose object could go unseen. */
async function claimAnew(scope: Scope, found: ClaimObject): Promise<Outcome> {
  const isTenants = scope.desired.namespaces.has(found.metadata.namespace ?? '');
  const object = isTenants ? await scope.claims.mark(found, { finalizer: true }) : found;
  return settle(scope, object, await applyObject(scope, object));
}

/** A request that timed out may have made a claim after all, and then the finalizer is still needed. */
async function letBeDeleted(scope: Scope, object: ClaimObject): Promise<Outcome> {
  if (!object.metadata.finalizers?.includes(FINALIZER)) return 'done';
  await scope.feed.catchUp();
  const isKnown = scope.desired.at(object.metadata).some((placed) => standsFor(object, placed));
  if (!isKnown) await scope.claims.mark(object, { finalizer: false });
  return 'done';
}

/** An owner stays to tell of the end, and so never claims again. */
async function outlive(scope: Scope, object: ClaimObject, known: DesiredClaim): Promise<Outcome> {
  const { managedBy, endCause, phase } = known.claim;
  if (managedBy === 'api' || !endCause) {
    await removeObject(scope, object);
    return 'done';
  }
  await showStatus(scope, await scope.claims.mark(object, { ...NO_MOVE, finalizer: false }), known);
  return phase === 'Released' ? 'done' : 'waiting';
}

/** After a restore, an adopted claim takes the place of the lost one whose object is still here. */
async function succeed(scope: Scope, object: ClaimObject, { desired }: Placed): Promise<Outcome> {
  const { id } = desired.claim;
  if (claimIdOf(object) === undefined || object.metadata.finalizers?.includes(FINALIZER)) {
    return settle(scope, object, await applyObject(scope, object, { claimId: id, takeOver: true }));
  }
  await showStatus(scope, await scope.claims.mark(object, { labels: { [CLAIM_ID]: id } }), desired);
  return 'done';
}

/** An object that stands for no claim that the agent knows here. `live` is the claim that has its name, if any. */
export async function meetStranger(scope: Scope, object: ClaimObject, live: Placed | undefined): Promise<Outcome> {
  if (isDeleting(object)) return letBeDeleted(scope, object);
  if (object.status?.phase === 'Released' && object.status.managedBy === 'object') return 'done';
  const { namespace = '', name, uid } = object.metadata;
  const claimId = claimIdOf(object);
  const known = claimId === undefined ? undefined : await scope.feed.lookUp(claimId);
  if (scope.desired.at(object.metadata).some((placed) => standsFor(object, placed))) return 'done';

  if (live?.placement.intent === 'show' && !live.desired.openForMove) {
    const { claim, adopted } = live.desired;
    // Names are unique, so the object that owned the claim is gone, and this one was applied in its place.
    if (claim.managedBy === 'object') {
      return settle(scope, object, await applyObject(scope, object, { claimId: claim.id, takeOver: true }));
    }
    if (adopted && !known) return succeed(scope, object, live);
  }
  if (claimId === undefined) return claimAnew(scope, object);

  const wasShown = object.status?.claimId === claimId;
  if (known && (wasShown || (hasOurSpec(object) && (known.claim.endCause || labelOf(object, MOVE) === undefined)))) {
    return outlive(scope, object, known);
  }
  if (wasShown) {
    const lost = `the ledger has no claim ${claimId}; if it was restored from a backup, run: hostledger recover`;
    return settle(scope, object, failedPrecondition(lost));
  }
  const answer = await scope.session.ask('agents.adoptClaim', { namespace, name, objectUid: uid, claimId });
  if (answer instanceof HostledgerError) answer.message += `; for a new claim, remove the label ${CLAIM_ID}`;
  return settle(scope, object, answer);
}
