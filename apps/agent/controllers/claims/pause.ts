import { CLUSTER_PAUSED } from '../../kube/names.js';
import { hasAnnotation } from '../../kube/object.js';
import { type ClaimObject, type ClusterObject, isPaused } from '../../kube/schemas.js';
import type { Placed } from '../../ledger/desired.js';
import { aboutClaim } from '../../ledger/reports.js';
import { type Answers, ask, report, retryLater, type Step, type Unfinished } from '../../runtime/plan.js';
import { clusterNamed, moveStageOf, type ObservedClaim } from './move-stage.js';

export const isPausedHere = (
  clusters: ClusterObject[],
  clusterName: string | undefined,
  object: ClaimObject | undefined,
): boolean => hasAnnotation(object, CLUSTER_PAUSED) || isPaused(clusterNamed(clusters, clusterName));

/** Runs before any step that could cost the claim a host, so that the ledger refuses that step while it is paused. */
export function reportPause(placed: Placed, observed: ObservedClaim): Step[] {
  const { desired, placement } = placed;
  if (placement.intent !== 'show') return [];
  const stage = moveStageOf(placed, observed);
  const paused = stage === 'opening' || isPausedHere(observed.clusters, desired.claim.workloadCluster, observed.object);
  // During a move the Cluster may be missing, which does not mean that it runs.
  const isMoving = stage === 'open' || stage === 'settling';
  if (paused === desired.pausedByCluster || (isMoving && !paused)) return [];
  return [report({ kind: 'paused', ...aboutClaim(placed), paused })];
}

/**
 * Clusters have their own watch, which may be behind that of the claims. So before a step that can cost a host, a
 * Cluster that seems to run is read from the API server. Gives nothing once the plan may go on.
 */
export function checkNotJustPaused(
  { desired, placement }: Placed,
  clusters: ClusterObject[],
  answers: Answers,
): Unfinished | undefined {
  const own = clusterNamed(clusters, desired.claim.workloadCluster);
  const running = (own ? [own] : clusters).find((cluster) => !isPaused(cluster));
  if (!running) return undefined;
  const listed = answers.listClusters;
  if (!listed)
    return ask({
      ask: 'listClusters',
      namespace: placement.namespace,
      apiVersion: running.apiVersion,
      name: own?.metadata.name,
    });
  return listed.length > 0 && listed.every(isPaused)
    ? retryLater(`Cluster ${running.metadata.name} has just been paused`)
    : undefined;
}
