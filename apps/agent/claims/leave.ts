import { isDeleting } from '../kube/object.js';
import type { Placed } from '../ledger/desired.js';
import { releaseHosts } from '../metal3/release.js';
import { hostsLeftBehind } from '../metal3/sweep.js';
import type { Outcome } from '../reconciling/queue.js';
import type { Scope } from '../reconciling/scope.js';
import type { ClaimObject } from '../resources/schemas.js';
import { objectOwns, ownerLabels } from './object.js';
import { about, reportProblems } from './reports.js';
import { NO_MOVE } from './stage.js';
import { showStatus } from './status.js';

/** The finalizer goes first, so that the deletion is never taken for a release. */
export async function removeObject(scope: Scope, object: ClaimObject): Promise<void> {
  await scope.claims.remove(await scope.claims.mark(object, { finalizer: false }));
}

/** A claim that has ended, or lives on elsewhere. The ledger is told once nothing here shows or drives its hosts. */
export async function leave(scope: Scope, placed: Placed, object: ClaimObject | undefined): Promise<Outcome> {
  const { desired, placement } = placed;
  const ended = placement.intent === 'release';
  if (object && !ended) await removeObject(scope, object);
  let problems = ended ? [] : await hostsLeftBehind(scope, placed);
  if (ended && desired.handOff) problems = await releaseHosts(scope, placed);
  if (problems.length > 0) {
    if (object && ended) await showStatus(scope, object, desired);
    await reportProblems(scope, placed, problems);
    return 'waiting';
  }

  if (object && ended) {
    if (objectOwns(placed)) {
      const labels = { ...ownerLabels(desired, object), ...NO_MOVE.labels };
      await scope.claims.mark(
        object,
        isDeleting(object) ? { finalizer: false } : { ...NO_MOVE, labels, finalizer: false },
      );
    } else {
      await removeObject(scope, object);
    }
    const left = scope.claims.get(object.metadata);
    if (left?.metadata.uid === object.metadata.uid) await showStatus(scope, left, desired);
  }
  await scope.report({ kind: 'gone', ...about(placed) });
  scope.desired.letGo(placed);
  return 'done';
}
