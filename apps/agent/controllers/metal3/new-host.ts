import { type Host, isSameArch } from '#contracts';
import type { NewObject } from '../../kube/collection.js';
import type { Entries, MetadataPatch } from '../../kube/metadata-patch.js';
import { annotationOf } from '../../kube/object.js';
import { CLUSTER_NAME, CLUSTERCTL, GROUP, MANAGED } from '../../kube/names.js';
import type { HostObject } from '../../kube/schemas.js';
import { NEW, PAUSED, withScheme } from './host-object.js';

/** Which labels came from the host's record, so that one that is removed there is removed here. */
const COPIED_LABELS = 'hostledger.io/copied-labels';

/** With one of these, Argo CD, kubectl, kapp or Fleet would take the object for its own, and prune it. */
const PRUNED_BY = [
  'app.kubernetes.io/instance',
  'applyset.kubernetes.io/part-of',
  'kapp.k14s.io/app',
  'objectset.rio.cattle.io/hash',
];

/** The provider sets it, and then keeps the host for that one group of Machines. */
const NODE_REUSE = 'infrastructure.cluster.x-k8s.io/node-reuse';

const isReserved = (key: string): boolean =>
  [CLUSTER_NAME, NODE_REUSE, ...PRUNED_BY].includes(key) || key.startsWith(`${GROUP}/`) || key.startsWith(CLUSTERCTL);

/** The host's own labels, which the provider selects by, and ours, which take precedence. */
export function copiedMetadata(host: Host, ours: Entries, object?: HostObject): MetadataPatch {
  const copied = Object.entries(host.labels).filter(([key]) => !isReserved(key));
  const dropped = (annotationOf(object, COPIED_LABELS)?.split(',') ?? []).map((key) => [key, undefined] as const);
  const keys = copied.map(([key]) => key).sort();
  return {
    labels: { ...Object.fromEntries([...dropped, ...copied]), ...ours, ...MANAGED },
    annotations: { [COPIED_LABELS]: keys.join(',') || undefined },
  };
}

/** Inert, powered off and without an owner. Its spec is never written again. */
export function newHostObject(namespace: string, host: Host, ours: Entries): NewObject {
  const { name, bmc, bootMACAddress, hardware } = host;
  const { disableCertificateVerification, networkDataName, preprovisioningNetworkDataName, ...passed } =
    host.metal3 ?? {};
  const { labels, annotations } = copiedMetadata(host, ours);
  return {
    metadata: { namespace, name, labels, annotations: { ...annotations, [PAUSED]: NEW } },
    spec: {
      ...passed,
      // Metal3 refuses a host that is to be off and may not be powered off.
      online: passed.disablePowerOff ?? false,
      bootMACAddress,
      architecture: ['x86_64', 'aarch64'].find((arch) => isSameArch(arch, hardware?.arch)),
      bmc: { address: withScheme(bmc?.address), credentialsName: `${name}-bmc`, disableCertificateVerification },
      networkData: networkDataName && { name: `${name}-network-data` },
      preprovisioningNetworkDataName: preprovisioningNetworkDataName && `${name}-preprovisioning-network-data`,
    },
  };
}
