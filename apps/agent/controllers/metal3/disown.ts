import type { Condition } from '#contracts';
import { condition } from '../../kube/conditions.js';
import type { Entries } from '../../kube/metadata-patch.js';
import { CLAIM_ID, GROUP, MANAGED, MANAGED_BY } from '../../kube/names.js';
import { type KubeObject, labelOf } from '../../kube/object.js';
import type { HostObject, SecretObject } from '../../kube/schemas.js';
import type { Placed } from '../../ledger/desired.js';
import { aboutClaim } from '../../ledger/reports.js';
import { after, type Answers, ask, finish, patch, type Plan, type Step } from '../../runtime/plan.js';
import { findHostObjects } from './find.js';
import { undoParking } from './host-object.js';
import { HAND_OFF_DISABLED } from './obstacle.js';

const isOurs = (text: string): boolean => text.startsWith(`${GROUP}/`);
const isOurLabel = ([key, value]: [string, string]): boolean =>
  isOurs(key) || (key === MANAGED_BY && value === MANAGED[MANAGED_BY]);

/**
 * Takes our labels and annotations off an object. Where we keep Metal3 off a machine, the annotation stays and loses
 * only our value: without it, Metal3 would reboot or wipe a machine that may be somebody else's.
 */
export function unmark(object: HostObject): Step {
  const { labels = {}, annotations = {} } = object.metadata;
  const changes: Entries = {};
  for (const [key, value] of Object.entries(annotations)) {
    if (isOurs(key)) changes[key] = undefined;
    else if (key.includes('metal3.io/') && isOurs(value)) changes[key] = '';
  }
  const ourLabels = Object.entries(labels).filter(isOurLabel);
  return patch('host', object, {
    labels: Object.fromEntries(ourLabels.map(([key]) => [key, undefined])),
    annotations: { ...changes, ...undoParking(object) },
    finalizer: false,
  });
}

/** Its BareMetalHost stays its owner, so that clusterctl still carries it along. */
function unmarkSecret(secret: SecretObject): Step {
  const { metadata } = secret;
  const labels = Object.fromEntries(Object.entries(metadata.labels ?? {}).filter((label) => !isOurLabel(label)));
  return { do: 'writeSecret', address: metadata, exists: true, body: { ...secret, metadata: { ...metadata, labels } } };
}

const hasOurOwner = ({ metadata }: KubeObject): boolean =>
  metadata.ownerReferences?.some(({ apiVersion }) => isOurs(apiVersion)) ?? false;

export const notDisowned = (reason: string, message: string): Condition[] => [
  condition('Disowned', false, reason, message),
];

/** Gives a claim's objects back to their cluster, and then tells the ledger. It deletes nothing, and can be repeated. */
export function planDisown(placed: Placed, canHandOff: boolean, answers: Answers): Plan<Condition[]> {
  const { desired, placement } = placed;
  const { namespace } = placement;
  if (answers.report) {
    const { refusal } = answers.report;
    return finish(refusal ? notDisowned(refusal.code, refusal.message) : []);
  }
  const tell = ask({ ask: 'report', report: { kind: 'disowned', ...aboutClaim(placed) } });
  if (!canHandOff) {
    const wasHandedOff = desired.bindings.some(({ handedOff }) => handedOff);
    return wasHandedOff ? finish(notDisowned('HandOffDisabled', HAND_OFF_DISABLED)) : tell;
  }
  if (!answers.listHosts) return ask({ ask: 'listHosts', namespace });
  if (!answers.readHostRecords) return ask({ ask: 'readHostRecords', bindings: desired.bindings });
  if (!answers.listSecrets)
    return ask({ ask: 'listSecrets', namespace, labelSelector: `${CLAIM_ID}=${desired.claim.id}` });

  const find = findHostObjects(answers.listHosts, desired);
  const objects = new Set([
    ...answers.listHosts.filter((object) => labelOf(object, CLAIM_ID) === desired.claim.id),
    ...answers.readHostRecords.flatMap(([binding, host]) => find(binding, host).own ?? []),
  ]);
  // The claim's object goes when the claim ends, and the garbage collector would delete what it owns.
  const owned = [...objects, ...answers.listSecrets].filter(hasOurOwner).map(({ metadata }) => metadata.name);
  if (owned.length > 0) {
    const message = `remove the owner references to ${GROUP} objects from ${owned.join(', ')}`;
    return finish(notDisowned('OwnerReference', message));
  }
  return after([...answers.listSecrets.map(unmarkSecret), ...[...objects].map(unmark)], tell);
}
