import type { Condition, DesiredBinding, Host } from '#contracts';
import { condition } from '../../kube/conditions.js';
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
import { reportFault } from './fault.js';
import type { Found } from './find.js';
import { hostChange } from './host-change.js';
import {
  bindingLabels,
  COLLIDING,
  CONFIRMED,
  type HeldHost,
  isInert,
  NEW,
  PAUSED,
  undoRelease,
} from './host-object.js';
import { isSeenElsewhere, keepOffAnnotations, whyKeepOff } from './keep-off.js';
import { copiedMetadata, newHostObject } from './new-host.js';
import { blocked, HAND_OFF_DISABLED, type HostPlan, isClear, type Obstacle } from './obstacle.js';
import { checkOriginalSecrets, CREDENTIALS_VERSION, planSecretCopies, withoutProviderData } from './secrets.js';
import { holdsUpMachine, reportUse } from './use.js';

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

const SEEN_ELSEWHERE: Obstacle = {
  reason: 'ForeignHost',
  message: 'is kept from Metal3, since a BareMetalHost that the ledger did not place names its machine',
};

/** Why a host that Metal3 does not drive yet is not given to it. */
const keptBack = (host: Host): Obstacle | undefined =>
  host.bmcCollides ? COLLIDES : isSeenElsewhere(host) ? SEEN_ELSEWHERE : undefined;

const withWayOut = (object: HostObject, { reason, message }: Obstacle): Obstacle => ({
  reason,
  message: holdsUpMachine(object) ? `${message}; its Machine's deletion waits until you replace the host` : message,
});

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
    const now = stillBound(held, answers.lookUpClaimAgain);
    // A newer record may have a block. The lookup has queued the claim again.
    if (!now?.handedOff || now.hostVersion > held.host.version) return finish(undefined);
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

/** Changes our own metadata and Secrets, and nothing else. An object that was there before us gets only our labels. */
function planUpdate(held: HeldHost, object: HostObject, answers: Answers): HostPlan {
  const { placed, binding, host } = held;
  const ours = bindingLabels(placed, binding);
  const isOurs = labelOf(object, MANAGED_BY) === MANAGED[MANAGED_BY];
  const copied = isOurs ? copiedMetadata(host, ours, object) : { labels: ours };
  const why = whyKeepOff(object, host);
  const annotations = { ...copied.annotations, ...undoRelease(object, binding), ...keepOffAnnotations(object, why) };
  const update = [
    patch('host', object, { labels: copied.labels, annotations }),
    ...(binding.handedOff ? [] : [reportHandedOff(held)]),
    ...reportUse(placed, binding, object),
    ...reportFault(held, object),
  ];
  const kept = why && keptBack(host);
  if (kept) return finish(withWayOut(object, kept), ...update);
  const change = hostChange(host, object, isOurs || why === COLLIDING);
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
  const kept = keptBack(host);
  if (kept) return finish(kept);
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
    object: newHostObject(
      placed.placement.namespace,
      withoutProviderData(host, answers),
      bindingLabels(placed, binding),
    ),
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
