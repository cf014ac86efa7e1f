import { CLUSTER_PAUSED, DELETE_FOR_MOVE, FINALIZER } from '../../kube/names.js';
import { hasAnnotation, isDeleting } from '../../kube/object.js';
import type { ClaimObject, ClusterObject } from '../../kube/schemas.js';
import type { Placed } from '../../ledger/desired.js';
import { aboutClaim } from '../../ledger/reports.js';
import { type Answers, ask, finish, type Plan } from '../../runtime/plan.js';
import { objectOwns } from './object.js';
import { checkNotJustPaused } from './pause.js';

/**
 * The API server looks for finalizers before it removes an object, and overlooks one that is added in between. The
 * watch then shows the object removed with that finalizer, and never marked for deletion. A removal straight from etcd
 * looks the same, so an object that has ever shown a claim does not count.
 */
export const wasFinalizerOverlooked = (removed: ClaimObject): boolean =>
  removed.metadata.finalizers?.includes(FINALIZER) === true &&
  !isDeleting(removed) &&
  removed.status?.claimId === undefined &&
  !hasAnnotation(removed, DELETE_FOR_MOVE) &&
  !hasAnnotation(removed, CLUSTER_PAUSED);

export interface ObservedAbsence {
  /** When each object that was deleted in that way had been created, by UID. */
  overlooked: ReadonlyMap<string, string | undefined>;
  clusters: ClusterObject[];
}

/** For a claim with no object. Reports the deletion that the finalizer should have held, and says if that was accepted. */
export function planOverlookedDeletion(
  placed: Placed,
  { overlooked, clusters }: ObservedAbsence,
  answers: Answers,
): Plan<boolean> {
  const { objectUid } = placed.placement;
  const createdAt = objectUid && overlooked.get(objectUid);
  if (!objectUid || !createdAt || !objectOwns(placed) || placed.desired.openForMove) return finish(false);
  // The object took over an older claim, whose hosts may be in use.
  if (Date.parse(placed.desired.claim.createdAt) < Date.parse(createdAt)) return finish(false);
  if (answers.report) return finish(!answers.report.refusal);
  return (
    checkNotJustPaused(placed, clusters, answers) ??
    ask({ ask: 'report', report: { kind: 'deleted', ...aboutClaim(placed), objectUid } })
  );
}
