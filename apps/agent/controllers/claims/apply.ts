import type { ErrorBody } from '#contracts';
import type { ClaimObject, ClusterObject } from '../../kube/schemas.js';
import { ask, type Unfinished } from '../../runtime/plan.js';
import { isPausedHere } from './pause.js';

/**
 * Sends an object's spec to the ledger. With `claimId` no claim can be created, and with `takeOver` the object
 * becomes that claim's owner.
 */
export function askToApply(
  object: ClaimObject,
  clusters: ClusterObject[],
  known?: { claimId: string; takeOver: boolean },
): Unfinished {
  const { namespace = '', name, uid } = object.metadata;
  const { clusterName, ...request } = object.spec ?? {};
  const paused = isPausedHere(clusters, clusterName, object);
  return ask({
    ask: 'applyClaim',
    input: { ...known, namespace, name, objectUid: uid, paused, request: { ...request, workloadCluster: clusterName } },
  });
}

/** The ledger names the fields of its request, and the user knows those of the object. */
export const withSpecFieldNames = (refusal: ErrorBody): ErrorBody => ({
  ...refusal,
  message: refusal.message.replace(/^request\b/, 'spec').replace('workloadCluster', 'clusterName'),
});
