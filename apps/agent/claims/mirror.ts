import type { Condition } from '#contracts';
import { areClassesShown } from '../classes/reconcile.js';
import { hasStatus } from '../kube/api.js';
import type { Placed } from '../ledger/desired.js';
import { condition } from '../reconciling/conditions.js';
import type { Scope } from '../reconciling/scope.js';
import { CLUSTER_PAUSED } from '../resources/names.js';
import type { ClaimObject } from '../resources/schemas.js';
import { mirrorLabels, objectOwns, specOf } from './object.js';
import { marksOf, stageOf } from './stage.js';

const notMirrored = (reason: string, message: string): Condition => condition('Mirrored', false, reason, message);

/** Creates the object of a claim that has none, or says why not. Gives nothing while the claim's classes come first. */
export async function createObject(scope: Scope, placed: Placed): Promise<ClaimObject | Condition | undefined> {
  const { desired, placement } = placed;
  const { namespace } = placement;
  const { name } = desired.claim;
  const arriving = placement.intent === 'arrive';
  if (scope.claims.get({ namespace, name })) {
    return notMirrored('ForeignObject', `another BareMetalClaim is in the way at ${namespace}/${name}; delete that`);
  }
  if (objectOwns(placed)) {
    const way = 'apply it again to own the claim, or release the claim through the API';
    return notMirrored('ObjectMissing', `BareMetalClaim ${namespace}/${name} is gone, but released nothing; ${way}`);
  }
  if (scope.isClosed(namespace)) {
    const isComing = scope.parts.selfServe && !scope.namespaces.get({ name: namespace });
    return isComing ? undefined : notMirrored('NamespaceMissing', `the cluster has no namespace ${namespace}`);
  }
  if (arriving) {
    const shown = areClassesShown(scope, namespace, placement.class);
    if (shown !== true) return shown ? notMirrored('ForeignObject', shown.obstacle) : undefined;
  }
  const marks = marksOf(stageOf(scope, placed, undefined));
  const labels = { ...mirrorLabels(desired), ...marks.labels };
  // Only an annotation can have paused a claim that a move took, since a paused Cluster would have opened it.
  const annotations = { ...marks.annotations, [CLUSTER_PAUSED]: arriving && desired.pausedByCluster ? '' : undefined };
  try {
    return await scope.claims.create({ metadata: { namespace, name, labels, annotations }, spec: specOf(placed) });
  } catch (error) {
    if (hasStatus(error, 400, 403, 413, 422)) return notMirrored('WriteRefused', error.message);
    throw error;
  }
}
