import { failedPrecondition, forbidden } from '#contracts';
import { kinds } from '../kube/kinds.js';
import type { KubeObject } from '../kube/object.js';
import type { Dependencies } from './dependencies.js';

/**
 * The UID of the cluster that the kubeconfig leads to. The broker checks it too, but only after the Lease is taken,
 * and an agent in the wrong cluster must not keep that Lease from the right one.
 */
export async function checkedClusterUid({ api, client }: Dependencies, signal: AbortSignal): Promise<string> {
  const options = { timeoutMs: 5000, signal };
  const [{ metadata }, self] = await Promise.all([
    api.send<KubeObject>({ kind: kinds.namespace, name: 'kube-system', ...options }),
    client.principals.self({}, options),
  ]);
  if (!self.cluster) throw forbidden(`principal ${self.name} has the role ${self.role}; an agent needs the role agent`);
  const { name, uid = metadata.uid } = await client.clusters.get({ name: self.cluster }, options);
  if (uid === metadata.uid) return uid;
  throw failedPrecondition(
    `cluster ${name} is pinned to another Kubernetes cluster: check the kubeconfig. If it was rebuilt, run: hostledger cluster unpin ${name} --reason REASON`,
  );
}
