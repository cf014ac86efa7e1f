import { setTimeout as sleep } from 'node:timers/promises';
import type { ClusterAccess } from '#devstack';
import { hostOf } from '../fleet.js';
import type { Driver } from '../load/job.js';
import { Kube } from '../rig/kube.js';

const HOSTS = '/apis/metal3.io/v1alpha1/namespaces/default/baremetalhosts';
const MERGE = 'application/merge-patch+json';
const KNOWN_HOSTS = 1024;

/** With no schema, which spares the API server the validation that Metal3's own definition asks for. */
export async function defineBareMetalHosts(access: ClusterAccess): Promise<void> {
  const kube = new Kube(access);
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  await kube.json('POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', {
    metadata: { name: 'baremetalhosts.metal3.io' },
    spec: {
      group: 'metal3.io',
      scope: 'Namespaced',
      names: { kind: 'BareMetalHost', plural: 'baremetalhosts' },
      versions: [{ name: 'v1alpha1', served: true, storage: true, schema }],
    },
  });
  // Creations are slowed on purpose in a definition's first five seconds.
  await sleep(6000);
  kube.close();
}

/** K. Callers share one list of free hosts with their versions, so none ever searches, and none loses a race. */
export async function kubernetesDriver(access: ClusterAccess, callers: number): Promise<Driver> {
  const kube = new Kube(access);
  // Every caller's connection is open before the clock starts, as those to NATS are.
  await Promise.all(Array.from({ length: callers }, () => kube.text('GET', '/version')));
  const { items } = await kube.json('GET', `${HOSTS}?limit=${KNOWN_HOSTS}`);
  const free: { name: string; resourceVersion: string }[] = items.map(({ metadata }) => metadata);
  async function setConsumer({ name, resourceVersion }, consumerRef: object | null) {
    const patch = { metadata: { resourceVersion }, spec: { consumerRef } };
    return (await kube.json('PATCH', `${HOSTS}/${name}`, patch, MERGE)).metadata;
  }
  return {
    async claim(_, name) {
      const host = await setConsumer(free.shift()!, { kind: 'Metal3Machine', namespace: 'default', name });
      return { host: host.name, release: () => setConsumer(host, null).then((freed) => void free.push(freed)) };
    },
    async register(_, n) {
      const { name, labels, bmc, bootMACAddress } = hostOf(n);
      const spec = { online: false, bmc, bootMACAddress };
      await kube.json('POST', HOSTS, {
        apiVersion: 'metal3.io/v1alpha1',
        kind: 'BareMetalHost',
        metadata: { name, labels },
        spec,
      });
    },
    close: async () => kube.close(),
  };
}
