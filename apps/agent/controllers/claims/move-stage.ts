import type { MetadataPatch } from '../../kube/metadata-patch.js';
import { BLOCK_MOVE, DELETE_FOR_MOVE, MOVE } from '../../kube/names.js';
import { hasAnnotation, isDeleting } from '../../kube/object.js';
import { type ClaimObject, type ClusterObject, isPaused } from '../../kube/schemas.js';
import type { Placed } from '../../ledger/desired.js';
import { isMovable } from './object.js';

export interface ObservedClaim {
  /** The object that stands for the claim. */
  object: ClaimObject | undefined;
  /** The Cluster API Clusters in its namespace. */
  clusters: ClusterObject[];
}

/**
 * A claim's stage in `clusterctl move`.
 * - `none`: its namespace has no Cluster.
 * - `blocked`: clusterctl would find it, and wait.
 * - `opening`, `closing`: the ledger is to be told that its Cluster is paused, or runs again.
 * - `open`: clusterctl may be moving it, so a missing object means nothing.
 * - `settling`: clusterctl has brought it, or an admin has closed the move, and its Cluster does not run yet.
 */
export type MoveStage = 'none' | 'blocked' | 'opening' | 'open' | 'closing' | 'settling';

export const clusterNamed = (clusters: ClusterObject[], name: string | undefined): ClusterObject | undefined =>
  clusters.find(({ metadata }) => metadata.name === name);

export function moveStageOf({ desired, placement }: Placed, { object, clusters }: ObservedClaim): MoveStage {
  const name = desired.claim.workloadCluster;
  const own = clusterNamed(clusters, name);
  const running = (own ? [own] : clusters).some((cluster) => !isPaused(cluster));
  const lacksCluster = name === undefined ? clusters.length === 0 : !own;
  if (desired.openForMove) return running && !(lacksCluster && (!object || isDeleting(object))) ? 'closing' : 'open';
  if (isMovable(object)) {
    const wasOpenHere = object?.status?.conditions?.some(({ reason }) => reason === 'OpenForMove');
    if (lacksCluster ? !wasOpenHere : !running) return 'settling';
  }
  if (clusters.length === 0) return 'none';
  const blocked = hasAnnotation(object, BLOCK_MOVE);
  return blocked && !running && !desired.moveId && placement.intent === 'show' ? 'opening' : 'blocked';
}

export const NO_MOVE: MetadataPatch = { labels: { [MOVE]: undefined }, annotations: { [BLOCK_MOVE]: undefined } };

/** clusterctl's label and annotations for a stage. */
export function moveMetadata(stage: MoveStage): MetadataPatch {
  if (stage === 'open' || stage === 'settling') return {};
  const value = stage === 'none' ? undefined : '';
  // A move that was given up may have left its annotation, which would keep a later deletion from releasing.
  return { labels: { [MOVE]: value }, annotations: { [BLOCK_MOVE]: value, [DELETE_FOR_MOVE]: undefined } };
}
