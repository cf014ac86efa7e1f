import type { DesiredBinding, Host } from '#contracts';
import { hasStatus } from '../kube/api.js';
import type { Entries } from '../kube/collection.js';
import { kinds } from '../kube/kinds.js';
import { annotationOf, isDeleting, type KubeObject, labelOf, sameJson } from '../kube/object.js';
import type { Scope } from '../reconciling/scope.js';
import { BINDING_ID, HOST_ID, MANAGED } from '../resources/names.js';
import type { HostObject } from './host-object.js';
import { Obstacle } from './obstacle.js';

export const CREDENTIALS_VERSION = 'hostledger.io/credentials-version';

type Secret = KubeObject & { data?: Record<string, string> };

/** The data of a host's Secrets, by the suffix that each copy's name has after the BareMetalHost's. */
export type Originals = Map<'bmc' | 'network-data' | 'preprovisioning-network-data', Secret['data']>;

/** Reads from the agent's own namespace, so that no password passes through the broker. */
export async function readOriginals(scope: Scope, { bmc, metal3 }: Host): Promise<Originals> {
  const { namespace } = scope.parts.settings;
  const originals: Originals = new Map();
  for (const [suffix, name] of [
    ['bmc', bmc?.credentialsName],
    ['network-data', metal3?.networkDataName],
    ['preprovisioning-network-data', metal3?.preprovisioningNetworkDataName],
  ] as const) {
    if (!name) continue;
    const secret = await scope.api.find<Secret>(kinds.secret, { namespace, name });
    if (!secret) throw new Obstacle('SecretMissing', `lacks its ${suffix} Secret in the agent's namespace`);
    const wanted = bmc?.credentialsVersion ?? 0;
    if (suffix === 'bmc' && !(Number(annotationOf(secret, CREDENTIALS_VERSION) ?? 0) >= wanted)) {
      throw new Obstacle('SecretOutdated', `needs a BMC Secret whose annotation ${CREDENTIALS_VERSION} is ${wanted}`);
    }
    originals.set(suffix, secret.data);
  }
  if (!originals.has('bmc')) throw new Obstacle('SecretMissing', 'has no bmc.credentialsName');
  return originals;
}

/** The BareMetalHost owns the copies: clusterctl carries them along with it, and none outlives it. */
export async function copySecrets(
  scope: Scope,
  owner: HostObject,
  originals: Originals,
  labels: Entries,
): Promise<void> {
  const { namespace, name: ownerName, uid } = owner.metadata;
  const ownerReferences = [{ apiVersion: kinds.host.apiVersion, kind: kinds.host.kind, name: ownerName, uid }];
  for (const [suffix, data] of originals) {
    const name = `${ownerName}-${suffix}`;
    const present = await scope.api.find<Secret>(kinds.secret, { namespace, name });
    if (present && (labelOf(present, HOST_ID) !== labels[HOST_ID] || isDeleting(present))) {
      throw new Obstacle('ForeignObject', `has another Secret in its way: ${name}`);
    }
    const metadata = { name, ...present?.metadata, labels: { ...present?.metadata.labels, ...labels, ...MANAGED } };
    const body = { metadata: { ...metadata, ownerReferences }, data };
    if (present && sameJson(body, { metadata: present.metadata, data: present.data })) continue;
    await scope.session.confirm();
    await scope.api.send({
      kind: kinds.secret,
      namespace,
      body,
      ...(present ? { method: 'PUT', name } : { method: 'POST' }),
    });
  }
}

export async function deleteSecrets(scope: Scope, namespace: string, binding: DesiredBinding): Promise<void> {
  const labelSelector = `${HOST_ID}=${binding.hostId},${BINDING_ID}=${binding.bindingId}`;
  const { items } = await scope.api.list<Secret>({ kind: kinds.secret, namespace, query: { labelSelector } });
  for (const { metadata } of items) {
    const body = { preconditions: { uid: metadata.uid } };
    await scope.session.confirm();
    await scope.api
      .send({ kind: kinds.secret, method: 'DELETE', namespace, name: metadata.name, body })
      .catch((error: unknown) => {
        if (!hasStatus(error, 404)) throw error;
      });
  }
}
