import type { z } from 'zod';
import { DrivenHost, type SignedHead, HostledgerError, parse, ShownClaim, type Survey } from '#contracts';
import { hasStatus, KubeApi } from './kube/api.js';
import { type Kind, kinds } from './kube/kinds.js';
import { readKubeconfig } from './kube/kubeconfig.js';
import { annotationOf, type KubeObject, labelOf } from './kube/object.js';
import { seenOf } from './runtime/lease.js';
import { DETACHED, DISOWNED, isInert } from './controllers/metal3/host-object.js';
import { isAccepted } from './kube/conditions.js';
import { BINDING_ID, CLAIM_ID, HOST_ID, MANAGED, MANAGED_BY, POOL } from './kube/names.js';
import type { ClaimObject, HostObject } from './kube/schemas.js';

export interface ClusterSurvey extends Omit<Survey, 'cluster'> {
  /** Of `kube-system`. */
  uid: string;
  /** The last heads that its agents kept. */
  seen: SignedHead[];
}

function shownClaim(object: ClaimObject): unknown {
  const { metadata, spec, status = {} } = object;
  const { clusterName, ...request } = spec ?? {};
  const { claimId: id, managedBy, phase, expiresAt, hosts = [] } = status;
  return {
    ...{ id, namespace: metadata.namespace, name: metadata.name, objectUid: metadata.uid },
    ...{ managedBy, phase, expiresAt, hosts, pool: labelOf(object, POOL) ?? spec?.pool },
    edited: !isAccepted(object) || undefined,
    request: { ...request, workloadCluster: clusterName },
  };
}

const drivenHost = (object: HostObject): unknown => ({
  id: labelOf(object, HOST_ID),
  name: object.metadata.name,
  bootMACAddress: object.spec?.bootMACAddress,
  namespace: object.metadata.namespace,
  claimId: labelOf(object, CLAIM_ID),
  bindingId: labelOf(object, BINDING_ID),
  inert: isInert(object),
});

/** Reads what agents have left in a cluster, and changes nothing there. */
export async function surveyCluster(kubeconfigFile: string, context: string): Promise<ClusterSurvey> {
  const api = new KubeApi(readKubeconfig(kubeconfigFile, context));
  const unreadable: string[] = [];
  const list = async <T extends KubeObject>(kind: Kind, labelSelector = ''): Promise<T[]> => {
    try {
      return (await api.list<T>({ kind, query: { labelSelector } })).items;
    } catch (error) {
      if (kind.optional && hasStatus(error, 404)) return [];
      throw error;
    }
  };
  const read = <T extends KubeObject, S extends z.ZodType>(objects: T[], schema: S, of: (object: T) => unknown) =>
    objects.flatMap((object): z.infer<S>[] => {
      try {
        return [parse(schema, of(object))];
      } catch (error) {
        if (!(error instanceof HostledgerError)) throw error;
        unreadable.push(`${object.metadata.namespace}/${object.metadata.name}: ${error.message}`);
        return [];
      }
    });
  try {
    const system = await api.send<KubeObject>({ kind: kinds.namespace, name: 'kube-system' });
    const leases = await list(kinds.lease, `${MANAGED_BY}=${MANAGED[MANAGED_BY]}`);
    // Only an agent writes a status, whereas anybody in the namespace can set a label.
    const claims = (await list<ClaimObject>(kinds.claim)).filter(({ status }) => status?.claimId);
    const hosts = (await list<HostObject>(kinds.host, HOST_ID)).filter(
      (object) => annotationOf(object, DETACHED) !== DISOWNED,
    );
    return {
      uid: system.metadata.uid,
      seen: leases.flatMap((lease) => seenOf(lease) ?? []),
      claims: read(claims, ShownClaim, shownClaim),
      hosts: read(hosts, DrivenHost, drivenHost),
      unreadable,
    };
  } finally {
    api.onApplicationShutdown();
  }
}
