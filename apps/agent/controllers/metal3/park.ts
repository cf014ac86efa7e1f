import { BLOCK_MOVE, CLUSTERCTL, MOVE_HIERARCHY } from '../../kube/names.js';
import { annotationOf, hasAnnotation, labelOf } from '../../kube/object.js';
import type { HostObject } from '../../kube/schemas.js';
import type { Placed } from '../../ledger/desired.js';
import { type Answers, ask, finish, patch, type Plan } from '../../runtime/plan.js';
import { findHostObjects } from './find.js';
import { DETACHED, isDetached, isInert, isOfBinding, MOVING, PAUSED, SAVED_STATUS } from './host-object.js';
import { blocked, HAND_OFF_DISABLED, type HostPlan } from './obstacle.js';

/** Without these labels on the CRDs, clusterctl would move the Machines and leave their hosts. */
const NEEDED_LABELS: Record<string, string[]> = {
  'baremetalhosts.metal3.io': [CLUSTERCTL, MOVE_HIERARCHY],
  'hardwaredata.metal3.io': [CLUSTERCTL],
};

type Parking = { obstacles: string[] } | { park: { hostName: string; object: HostObject }[] };

/**
 * Parks a BareMetalHost for `clusterctl move`: detaches it, and then pauses it with its status saved. That is the order
 * because a paused host never detaches. The provider pauses the hosts that it consumes.
 */
export function planPark(object: HostObject): HostPlan {
  const isSaved = hasAnnotation(object, PAUSED) && hasAnnotation(object, SAVED_STATUS);
  if (object.spec?.consumerRef?.kind === 'Metal3Machine') {
    return isSaved ? finish(undefined) : blocked('Consumed', 'waits for the provider to pause it and save its status');
  }
  if (!hasAnnotation(object, DETACHED) || !isDetached(object)) {
    const message = hasAnnotation(object, PAUSED)
      ? 'cannot be detached while it is paused'
      : 'waits for Metal3 to detach it';
    return blocked(
      'Attached',
      message,
      patch('host', object, { annotations: { [DETACHED]: annotationOf(object, DETACHED) ?? MOVING } }),
    );
  }
  const saving = { [PAUSED]: annotationOf(object, PAUSED) ?? MOVING, [SAVED_STATUS]: JSON.stringify(object.status) };
  // The provider leaves its block on a host that it has given up, and lifts only those of the hosts that it consumes.
  const annotations = { ...(!isSaved && saving), [BLOCK_MOVE]: undefined };
  return finish(undefined, patch('host', object, { annotations }));
}

/** Finds the BareMetalHosts of a claim that must be parked, or says why none can be. */
export function planParking({ desired, placement }: Placed, canHandOff: boolean, answers: Answers): Plan<Parking> {
  if (!desired.handOff || !desired.bindings.some(({ handedOff }) => handedOff)) return finish({ park: [] });
  if (!canHandOff) return finish({ obstacles: [HAND_OFF_DISABLED] });
  if (!answers.readCrds) return ask({ ask: 'readCrds', names: Object.keys(NEEDED_LABELS) });
  const obstacles = answers.readCrds.flatMap((crd) =>
    (NEEDED_LABELS[crd.metadata.name] ?? [])
      .filter((key) => labelOf(crd, key) === undefined)
      .map((key) => `CRD ${crd.metadata.name} lacks the label ${key}`),
  );
  if (obstacles.length > 0) return finish({ obstacles });
  if (!answers.listHosts) return ask({ ask: 'listHosts', namespace: placement.namespace });
  if (!answers.readHostRecords) return ask({ ask: 'readHostRecords', bindings: desired.bindings });
  const find = findHostObjects(answers.listHosts, desired);
  const park = answers.readHostRecords.flatMap(([binding, host]) => {
    const { own } = find(binding, host);
    return own && !isInert(own) ? [{ hostName: host.name, object: own }] : [];
  });
  return finish({ park });
}

/**
 * Whether clusterctl seems to have moved a claim's BareMetalHosts away. Some may have been lost before the move, so
 * while the claim's own object is still here, all must be missing.
 */
export function planMovedAwayCheck(
  { desired, placement }: Placed,
  { canHandOff, isClaimGone }: { canHandOff: boolean; isClaimGone: boolean },
  { listHosts }: Answers,
): Plan<boolean> {
  const handedOff = desired.bindings.filter((binding) => binding.handedOff);
  if (handedOff.length === 0 || !canHandOff) return finish(false);
  if (!listHosts) return ask({ ask: 'listHosts', namespace: placement.namespace });
  const missing = handedOff.filter((binding) => !listHosts.some((object) => isOfBinding(object, binding)));
  return finish(missing.length >= (isClaimGone ? 1 : handedOff.length));
}
