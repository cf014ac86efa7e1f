import type { Host } from '#contracts';
import { kinds } from '../../kube/kinds.js';
import { HOST_ID, MANAGED } from '../../kube/names.js';
import { annotationOf, isDeleting, labelOf, sameJson } from '../../kube/object.js';
import type { HostObject, SecretObject } from '../../kube/schemas.js';
import { type Answers, ask, finish, type Step } from '../../runtime/plan.js';
import { bindingLabels, type HeldHost } from './host-object.js';
import { blocked, type HostPlan, isClear } from './obstacle.js';

export const CREDENTIALS_VERSION = 'hostledger.io/credentials-version';

/** The Secrets that a host names. Each copy is called after the BareMetalHost and the suffix. */
const secretsOf = ({ bmc, metal3 }: Host): { suffix: string; name: string }[] =>
  Object.entries({
    bmc: bmc?.credentialsName,
    'network-data': metal3?.networkDataName,
    'preprovisioning-network-data': metal3?.preprovisioningNetworkDataName,
  }).flatMap(([suffix, name]) => (name ? [{ suffix, name }] : []));

const named = (secrets: SecretObject[] | undefined, name: string): SecretObject | undefined =>
  secrets?.find(({ metadata }) => metadata.name === name);

/** Only what Metal3 reads is copied, so a host that names the agent's own Secret gives a tenant none of it. */
function copiedData(secret: SecretObject | undefined, suffix: string): Record<string, string> | undefined {
  const keys = suffix === 'bmc' ? ['username', 'password'] : ['networkData', 'nmstate', 'value'];
  const entries = Object.entries(secret?.data ?? {}).filter(([key]) => keys.includes(key));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** The provider names a Machine's network data after that Machine. Its release 1.7 misspelt the suffix. */
const PROVIDERS_NAME = /^(.+)-network?data(-\d+)?$/;

/**
 * An import by 0.1.0 kept the network data of the Machine that ran on the host then, which no later Machine needs.
 * A Secret that exists, or that is named after the host, is the site's own.
 */
export function withoutProviderData(host: Host, { readOriginalSecrets }: Answers): Host {
  const name = host.metal3?.networkDataName ?? '';
  const [, machine] = PROVIDERS_NAME.exec(name) ?? [];
  if (!machine || host.name.endsWith(machine) || named(readOriginalSecrets, name)) return host;
  return { ...host, metal3: { ...host.metal3, networkDataName: undefined } };
}

/** The originals are in the agent's own namespace, so that no password passes through the broker. */
export function checkOriginalSecrets(host: Host, answers: Answers): HostPlan {
  if (!answers.readOriginalSecrets)
    return ask({ ask: 'readOriginalSecrets', names: secretsOf(host).map(({ name }) => name) });
  const wanted = host.bmc?.credentialsVersion ?? 0;
  for (const { suffix, name } of secretsOf(withoutProviderData(host, answers))) {
    const secret = named(answers.readOriginalSecrets, name);
    if (!secret) return blocked('SecretMissing', `lacks its ${suffix} Secret in the agent's namespace`);
    if (!copiedData(secret, suffix))
      return blocked('SecretMissing', `has a ${suffix} Secret with no key that Metal3 reads`);
    if (suffix === 'bmc' && !(Number(annotationOf(secret, CREDENTIALS_VERSION) ?? 0) >= wanted)) {
      return blocked('SecretOutdated', `needs a BMC Secret whose annotation ${CREDENTIALS_VERSION} is ${wanted}`);
    }
  }
  return host.bmc?.credentialsName ? finish(undefined) : blocked('SecretMissing', 'has no bmc.credentialsName');
}

/** The BareMetalHost owns the copies: clusterctl moves them along with it, and none outlives it. */
export function planSecretCopies({ placed, binding, host }: HeldHost, owner: HostObject, answers: Answers): HostPlan {
  const checked = checkOriginalSecrets(host, answers);
  if (!isClear(checked)) return checked;
  const { namespace = '', name: ownerName, uid } = owner.metadata;
  const copies = secretsOf(withoutProviderData(host, answers)).map(({ suffix, name }) => ({
    name: `${ownerName}-${suffix}`,
    data: copiedData(named(answers.readOriginalSecrets, name), suffix),
  }));
  if (!answers.readSecretCopies)
    return ask({ ask: 'readSecretCopies', namespace, names: copies.map(({ name }) => name) });

  const ownerReferences = [{ apiVersion: kinds.host.apiVersion, kind: kinds.host.kind, name: ownerName, uid }];
  const steps: Step[] = [];
  for (const { name, data } of copies) {
    const present = named(answers.readSecretCopies, name);
    if (present && (labelOf(present, HOST_ID) !== binding.hostId || isDeleting(present))) {
      return blocked('ForeignObject', `has another Secret in its way: ${name}`, ...steps);
    }
    const labels = { ...present?.metadata.labels, ...bindingLabels(placed, binding), ...MANAGED };
    const body = { metadata: { name, ...present?.metadata, labels, ownerReferences }, data };
    if (present && sameJson(body, { metadata: present.metadata, data: present.data })) continue;
    steps.push({ do: 'writeSecret', address: { namespace, name }, exists: present !== undefined, body });
  }
  return finish(undefined, ...steps);
}
