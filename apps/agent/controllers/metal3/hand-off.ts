import type { Condition, DesiredBinding, Host } from '#contracts';
import { condition } from '../../kube/conditions.js';
import { withAnnotations } from '../../kube/metadata-patch.js';
import { MANAGED, MANAGED_BY } from '../../kube/names.js';
import { annotationOf, isDeleting, labelOf } from '../../kube/object.js';
import type { HostObject } from '../../kube/schemas.js';
import type { Placed } from '../../ledger/desired.js';
import { aboutBinding } from '../../ledger/reports.js';
import {
  after,
  type Answers,
  ask,
  type ClaimLookup,
  finish,
  patch,
  remove,
  report,
  type Step,
} from '../../runtime/plan.js';
import type { Found } from './find.js';
import {
  bindingLabels,
  COLLIDING,
  CONFIRMED,
  detachAnnotations,
  DETACHED,
  hasAddress,
  type HeldHost,
  isInert,
  NEW,
  PAUSED,
  undoRelease,
} from './host-object.js';
import { copiedMetadata, newHostObject } from './new-host.js';
import { blocked, HAND_OFF_DISABLED, type HostPlan, isClear, type Obstacle } from './obstacle.js';
import { checkOriginalSecrets, CREDENTIALS_VERSION, planSecretCopies } from './secrets.js';
import { reportUse } from './use.js';

export interface ObservedCluster {
  canHandOff: boolean;
  hasMetal3: boolean;
  isNamespaceClosed: boolean;
}

export interface ObservedHost extends Found {
  /** The BareMetalHost that has the host's name, whatever machine it drives. */
  sameName?: HostObject;
}

const COLLIDES: Obstacle = {
  reason: 'BmcCollides',
  message: "is kept from Metal3, since its BMC's name has led to another host",
};

const versionOf = ({ bmc }: Host): string => String(bmc?.credentialsVersion ?? 0);
const reportHandedOff = ({ placed, binding }: HeldHost): Step =>
  report({ kind: 'handedOff', ...aboutBinding(placed, binding) });

/** The binding as the ledger has it now, if the host is still bound in this namespace. */
function stillBound({ placed, binding }: HeldHost, { claim }: ClaimLookup): DesiredBinding | undefined {
  const here = claim?.placements.find(({ namespace }) => namespace === placed.placement.namespace);
  if (here?.intent !== 'show' || here.releasing.includes(binding.hostId)) return undefined;
  return claim?.bindings.find(({ hostId, bindingId }) => hostId === binding.hostId && bindingId === binding.bindingId);
}

/**
 * Unpauses a new object. A superseded agent can create one late, even after the real one has run and vanished. So the
 * real one is annotated `CONFIRMED` before the ledger records the hand-off, and a `NEW` one found after that is deleted.
 */
function planActivation(held: HeldHost, object: HostObject, answers: Answers): HostPlan {
  const { id } = held.placed.desired.claim;
  if (answers.lookUpClaimAgain) {
    if (!stillBound(held, answers.lookUpClaimAgain)?.handedOff) return finish(undefined);
    return finish(undefined, patch('host', object, { annotations: { [PAUSED]: undefined } }));
  }
  const record = after([reportHandedOff(held)], ask({ ask: 'lookUpClaimAgain', id }));
  if (annotationOf(object, PAUSED) !== NEW) return record;

  if (!answers.lookUpClaim) return ask({ ask: 'lookUpClaim', id });
  const binding = stillBound(held, answers.lookUpClaim);
  if (!binding || binding.handedOff) return finish(undefined, remove('host', object));
  const copies = planSecretCopies(held, object, answers);
  if (!isClear(copies)) return copies;
  const annotations = { [PAUSED]: CONFIRMED, [CREDENTIALS_VERSION]: versionOf(held.host) };
  return after([...copies.steps, patch('host', object, { annotations })], record);
}

/** After a part swap, the ledger and the object disagree until a person mends the object. */
function hostChange(host: Host, object: HostObject, isOurs: boolean): Obstacle | undefined {
  const mac = object.spec?.bootMACAddress?.toLowerCase();
  if (mac && host.bootMACAddress && mac !== host.bootMACAddress) {
    return { reason: 'HostChanged', message: 'has a new boot MAC address, which its BareMetalHost cannot be given' };
  }
  const mustAgree = isOurs || annotationOf(object, DETACHED) === COLLIDING;
  if (!mustAgree || hasAddress(object, host.bmc)) return undefined;
  return {
    reason: 'HostChanged',
    message: 'has a new BMC address, which its BareMetalHost can be given only while detached',
  };
}

/** Changes our own metadata and Secrets, and nothing else. An object that was there before us gets only our labels. */
function planUpdate(held: HeldHost, object: HostObject, answers: Answers): HostPlan {
  const { placed, binding, host } = held;
  const ours = bindingLabels(placed, binding);
  const isOurs = labelOf(object, MANAGED_BY) === MANAGED[MANAGED_BY];
  const copied = isOurs ? copiedMetadata(host, ours, object) : { labels: ours };
  const annotations = { ...copied.annotations, ...undoRelease(object, binding), ...detachAnnotations(object, host) };
  const update = [
    patch('host', object, { labels: copied.labels, annotations }),
    ...(binding.handedOff ? [] : [reportHandedOff(held)]),
    ...reportUse(placed, binding, object),
  ];
  if (host.bmcCollides) return finish(COLLIDES, ...update);
  const change = hostChange(host, withAnnotations(object, annotations), isOurs);
  if (!isOurs || annotationOf(object, CREDENTIALS_VERSION) === versionOf(host)) return finish(change, ...update);

  const copies = planSecretCopies(held, object, answers);
  if (!answers.readOriginalSecrets) return after(update, copies);
  if (!isClear(copies)) return copies;
  return finish(
    change,
    ...copies.steps,
    patch('host', object, { annotations: { [CREDENTIALS_VERSION]: versionOf(host) } }),
  );
}

/** Gives one bound host its BareMetalHost, or keeps that up to date. */
export function planHandOff(held: HeldHost, { own, other, sameName }: ObservedHost, answers: Answers): HostPlan {
  const { placed, binding, host } = held;
  if (own && isDeleting(own)) return blocked('HostMissing', 'has a BareMetalHost that is being deleted');
  if (own && !isInert(own)) return planUpdate(held, own, answers);
  if (host.bmcCollides) return finish(COLLIDES);
  if (own) return planActivation(held, own, answers);
  // A fresh object would have Metal3 reboot or wipe whatever runs on the machine.
  if (binding.handedOff) return blocked('HostMissing', 'has no BareMetalHost any more, and is given no new one');
  const inTheWay = other ?? sameName;
  if (inTheWay) return blocked('ForeignObject', `has another BareMetalHost in its way: ${inTheWay.metadata.name}`);
  const secrets = checkOriginalSecrets(host, answers);
  if (!isClear(secrets)) return secrets;
  if (answers.createHost) return planActivation(held, answers.createHost, answers);
  return ask({
    ask: 'createHost',
    object: newHostObject(placed.placement.namespace, host, bindingLabels(placed, binding)),
  });
}

/** Whether a claim's hosts are handed off now, and if not, what is wrong. */
export function checkHandOff({ desired, placement }: Placed, observed: ObservedCluster): 'proceed' | Condition[] {
  if (!desired.handOff || placement.intent !== 'show' || desired.claim.hosts.length === 0) return [];
  if (!observed.canHandOff) return [condition('HandedOff', false, 'HandOffDisabled', HAND_OFF_DISABLED)];
  if (!observed.hasMetal3)
    return [condition('HandedOff', false, 'Metal3Missing', 'the cluster has no BareMetalHost CRD')];
  return observed.isNamespaceClosed ? [] : 'proceed';
}
