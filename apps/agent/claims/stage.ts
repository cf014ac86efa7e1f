import { conflict } from '#contracts';
import type { Marks } from '../kube/collection.js';
import { kinds } from '../kube/kinds.js';
import { hasAnnotation, isDeleting } from '../kube/object.js';
import type { Placed } from '../ledger/desired.js';
import { isPaused, type Scope } from '../reconciling/scope.js';
import { BLOCK_MOVE, CLUSTER_PAUSED, DELETE_FOR_MOVE, MOVE } from '../resources/names.js';
import type { ClaimObject, ClusterObject } from '../resources/schemas.js';
import { isCarried } from './object.js';

/**
 * Where a claim stands towards `clusterctl move`.
 * - `none`: its namespace has no Cluster.
 * - `blocked`: clusterctl would find it, and wait.
 * - `opening`, `closing`: the ledger is to be told that its Cluster is paused, or runs again.
 * - `open`: clusterctl may be carrying it away, so its absence means nothing.
 * - `settling`: clusterctl has brought it, or an admin has closed the move, and its Cluster does not run yet.
 */
export type Stage = 'none' | 'blocked' | 'opening' | 'open' | 'closing' | 'settling';

export function stageOf(scope: Scope, { desired, placement }: Placed, object: ClaimObject | undefined): Stage {
  const { namespace } = placement;
  const name = desired.claim.workloadCluster;
  const own = name === undefined ? undefined : scope.clusters.get({ namespace, name });
  const clusters = own ? [own] : scope.clusters.in(namespace);
  const running = clusters.some((cluster) => !isPaused(cluster));
  const lacksCluster = name === undefined ? clusters.length === 0 : !own;
  if (desired.openForMove) return running && !(lacksCluster && (!object || isDeleting(object))) ? 'closing' : 'open';
  if (isCarried(object)) {
    const wasOpenHere = object?.status?.conditions?.some(({ reason }) => reason === 'OpenForMove');
    if (lacksCluster ? !wasOpenHere : !running) return 'settling';
  }
  if (clusters.length === 0) return 'none';
  const blocked = hasAnnotation(object, BLOCK_MOVE);
  return blocked && !running && !desired.moveId && placement.intent === 'show' ? 'opening' : 'blocked';
}

export const NO_MOVE: Marks = { labels: { [MOVE]: undefined }, annotations: { [BLOCK_MOVE]: undefined } };

export function marksOf(stage: Stage): Marks {
  if (stage === 'open' || stage === 'settling') return {};
  const value = stage === 'none' ? undefined : '';
  // A move that was given up may have left its annotation, which would keep a later deletion from releasing.
  return { labels: { [MOVE]: value }, annotations: { [BLOCK_MOVE]: value, [DELETE_FOR_MOVE]: undefined } };
}

export const isPausedHere = (
  scope: Scope,
  namespace: string | undefined,
  clusterName: string | undefined,
  object: ClaimObject | undefined,
): boolean =>
  hasAnnotation(object, CLUSTER_PAUSED) ||
  (clusterName !== undefined && isPaused(scope.clusters.get({ namespace, name: clusterName })));

/** Before a step that can cost a host. Clusters have a watch of their own, which may be behind the claims'. */
export async function checkPauseIsSeen(scope: Scope, { desired, placement }: Placed): Promise<void> {
  const { namespace } = placement;
  const own = scope.clusters.get({ namespace, name: desired.claim.workloadCluster ?? '' });
  const running = (own ? [own] : scope.clusters.in(namespace)).find((cluster) => !isPaused(cluster));
  if (!running) return;
  const kind = { ...kinds.cluster, apiVersion: running.apiVersion };
  const query = { fieldSelector: own ? `metadata.name=${own.metadata.name}` : '' };
  const { items } = await scope.api.list<ClusterObject>({ kind, namespace, query });
  if (items.length > 0 && items.every(isPaused))
    throw conflict(`Cluster ${running.metadata.name} has just been paused`);
}
