import type { Condition, DesiredBinding, Host } from '#contracts';
import { condition } from '../../kube/conditions.js';
import { withAnnotations } from '../../kube/metadata-patch.js';
import { BINDING_ID, BLOCK_MOVE, HOST_ID } from '../../kube/names.js';
import { hasAnnotation, isDeleting } from '../../kube/object.js';
import type { HostObject } from '../../kube/schemas.js';
import type { Placed } from '../../ledger/desired.js';
import { type Answers, ask, finish, patch, type Plan, remove, retryLater, type Step } from '../../runtime/plan.js';
import { reportFault } from './fault.js';
import type { Found } from './find.js';
import {
  bindingLabels,
  COLLIDING,
  DETACHED,
  type HeldHost,
  isDetached,
  isInert,
  PROVISIONED,
  RELEASED,
  stateOf,
  unhealthyMarks,
} from './host-object.js';
import { detachAnnotations, isSeenElsewhere, whyKeepOffReleasing } from './keep-off.js';
import { blocked, HAND_OFF_DISABLED, type HostPlan, isClear } from './obstacle.js';
import { holdsUpMachine, reportUse, useOf } from './use.js';

/** `own` and `other` come from a fresh list. */
export interface ObservedRelease extends Found {
  /** `own` as the watch has it. */
  watched?: HostObject;
  isNamespaceClosed: boolean;
}

/** `letGo`: these never had a BareMetalHost. `release`: these may have one. */
type Releasing = { problems: Condition[] } | { letGo: DesiredBinding[] } | { release: [DesiredBinding, Host][] };

function busyWith(object: HostObject): string | undefined {
  const state = stateOf(object) ?? '';
  const isLetGo = hasAnnotation(object, DETACHED);
  if (isLetGo && holdsUpMachine(object)) return undefined;
  // Once its image is dropped, a provisioned host is about to be cleaned, unless Metal3 has let go of it.
  const isAboutTo = PROVISIONED.includes(state) && !isLetGo;
  return useOf(object) ?? (state === 'deprovisioning' || isAboutTo ? 'is being deprovisioned' : undefined);
}

const waitForDetachment = (why: string, steps: Step[]): HostPlan =>
  why === COLLIDING
    ? blocked(
        'BmcCollides',
        "waits for Metal3 to detach it, or for an operator to mend its BMC's name and end its maintenance",
        ...steps,
      )
    : blocked('ForeignHost', 'waits for Metal3 to detach it, since another BareMetalHost names its machine', ...steps);

/** Never evicts: the provider is kept from taking the host, and the object is deleted once it is idle. */
function planRemoval(held: HeldHost, object: HostObject): HostPlan {
  const { placed, binding, host } = held;
  const steps: Step[] = [];
  if (!isInert(object) && !isDeleting(object)) {
    const why = whyKeepOffReleasing(object, host);
    // If clusterctl moved the object, its absence here would free a host that another cluster drives.
    const annotations = { ...unhealthyMarks(object, RELEASED), [BLOCK_MOVE]: '', ...detachAnnotations(object, why) };
    steps.push(
      patch('host', object, { labels: bindingLabels(placed, binding), annotations }),
      ...reportUse(placed, binding, object),
      ...reportFault(held, object),
    );
    const busy = busyWith(withAnnotations(object, annotations));
    if (busy) return blocked('InUse', busy, ...steps);
    // Metal3 can handle a deletion before a request to detach, and would then power off or wipe somebody else's machine.
    if (why && !isDetached(object)) return waitForDetachment(why, steps);
  }
  steps.push(remove('host', object));
  if (object.metadata.finalizers?.length)
    return blocked('Deleting', 'waits for its BareMetalHost to be deleted', ...steps);
  return finish(undefined, ...steps);
}

/** Removes what drives one releasing host. If this meets no obstacle, the host can be let go. */
export function planRelease(held: HeldHost, { own, other, watched, isNamespaceClosed }: ObservedRelease): HostPlan {
  // Once the ledger has blocked the host for that object, it gives the machine to nobody and has it wiped by nobody.
  if (other && !isSeenElsewhere(held.host))
    return blocked(
      'ForeignObject',
      `is driven by BareMetalHost ${other.metadata.name}; detach that, and then delete it`,
    );
  // Whether the machine was cleaned is known from the watch, so the watch must have seen this version.
  if (own && watched?.metadata.resourceVersion !== own.metadata.resourceVersion) {
    return blocked('InUse', busyWith(own) ?? 'is changing');
  }
  const removal = own ? planRemoval(held, own) : finish(undefined);
  // Secrets go with their namespace, as does the agent's right to delete them.
  if (!isClear(removal) || isNamespaceClosed) return removal;
  const labelSelector = `${HOST_ID}=${held.binding.hostId},${BINDING_ID}=${held.binding.bindingId}`;
  return finish(undefined, ...removal.steps, {
    do: 'deleteSecrets',
    namespace: held.placed.placement.namespace,
    labelSelector,
  });
}

/** Finds the hosts that wait for this namespace to let go, and whether Metal3 has a part in that. */
export function planReleasing({ desired, placement }: Placed, canHandOff: boolean, answers: Answers): Plan<Releasing> {
  if (placement.releasing.length === 0) return finish({ problems: [] });
  const bindings = desired.bindings.filter(({ hostId }) => placement.releasing.includes(hostId));
  if (!desired.handOff || (!canHandOff && !bindings.some(({ handedOff }) => handedOff)))
    return finish({ letGo: bindings });
  if (!canHandOff) return finish({ problems: [condition('StillInUse', true, 'HandOffDisabled', HAND_OFF_DISABLED)] });
  if (!answers.readHostRecords) return ask({ ask: 'readHostRecords', bindings });
  if (answers.readHostRecords.length === bindings.length) return finish({ release: answers.readHostRecords });
  // The lookup refreshes the cached claim for the next try.
  if (!answers.lookUpClaim) return ask({ ask: 'lookUpClaim', id: desired.claim.id });
  return retryLater(`claim ${desired.claim.name} has changed since it was read`);
}
