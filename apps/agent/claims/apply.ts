import { type DesiredClaim, HostledgerError } from '#contracts';
import type { Scope } from '../reconciling/scope.js';
import type { ClaimObject } from '../resources/schemas.js';
import { isPausedHere } from './stage.js';

/**
 * Sends an object's spec to the ledger. With `claimId` no claim can be created, and with `takeOver` the object
 * becomes that claim's owner.
 */
export async function applyObject(
  scope: Scope,
  object: ClaimObject,
  known?: { claimId: string; takeOver?: boolean },
): Promise<DesiredClaim | HostledgerError> {
  const { namespace = '', name, uid } = object.metadata;
  const { clusterName, ...request } = object.spec ?? {};
  const answer = await scope.session.ask('agents.applyClaim', {
    ...known,
    namespace,
    name,
    objectUid: uid,
    paused: isPausedHere(scope, namespace, clusterName, object),
    request: { ...request, workloadCluster: clusterName },
  });
  if (!(answer instanceof HostledgerError)) {
    scope.desired.accept(answer);
    return answer;
  }
  const message = answer.message.replace(/^request\b/, 'spec').replace('workloadCluster', 'clusterName');
  return new HostledgerError(answer.code, message);
}
