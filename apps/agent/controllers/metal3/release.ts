import type { Condition, DesiredBinding, Host } from '#contracts';
import { condition } from '../../kube/conditions.js';
import { withAnnotations } from '../../kube/metadata-patch.js';
import { BINDING_ID, BLOCK_MOVE, HOST_ID } from '../../kube/names.js';
import { annotationOf, hasAnnotation, isDeleting } from '../../kube/object.js';
import type { HostObject } from '../../kube/schemas.js';
import type { Placed } from '../../ledger/desired.js';
import { type Answers, ask, finish, patch, type Plan, remove, retryLater, type Step } from '../../runtime/plan.js';
import type { Found } from './find.js';
import {
  bindingLabels,
  COLLIDING,
  detachAnnotations,
  DETACHED,
  type HeldHost,
  isInert,
  stateOf,
  UNHEALTHY,
} from './host-object.js';
import { blocked, HAND_OFF_DISABLED, type HostPlan, isClear } from './obstacle.js';
import { useOf } from './use.js';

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
  // Once its image is dropped, a provisioned host is about to be cleaned, unless Metal3 has let go of it.
  const isAboutTo = ['provisioning', 'provisioned'].includes(state) && !hasAnnotation(object, DETACHED);
  return useOf(object) ?? (state === 'deprovisioning' || isAboutTo ? 'is being deprovisioned' : undefined);
}

/** Never evicts: the provider is kept from taking the host, and the object is deleted once it is idle. */
function planRemoval({ placed, binding, host }: HeldHost, object: HostObject): HostPlan {
  const steps: Step[] = [];
  if (!isInert(object) && !isDeleting(object)) {
    // If clusterctl moved the object, its absence here would free a host that another cluster drives.
    const annotations = { ...UNHEALTHY, [BLOCK_MOVE]: '', ...detachAnnotations(object, host) };
    steps.push(patch('host', object, { labels: bindingLabels(placed, binding), annotations }));
    const patched = withAnnotations(object, annotations);
    const busy = busyWith(patched);
    if (busy) return blocked('InUse', busy, ...steps);
    // Metal3 handles a deletion before a request to detach, and would power off or wipe the machine that the name leads to.
    if (annotationOf(patched, DETACHED) === COLLIDING && object.status?.operationalStatus !== 'detached') {
      const message =
        "waits for Metal3 to detach it, or for an operator to mend its BMC's name and end its maintenance";
      return blocked('BmcCollides', message, ...steps);
    }
  }
  steps.push(remove('host', object));
  if (object.metadata.finalizers?.length)
    return blocked('Deleting', 'waits for its BareMetalHost to be deleted', ...steps);
  return finish(undefined, ...steps);
}

/** Removes what drives one releasing host. If this meets no obstacle, the host can be let go. */
export function planRelease(held: HeldHost, { own, other, watched, isNamespaceClosed }: ObservedRelease): HostPlan {
  if (other) return blocked('ForeignObject', `is driven by BareMetalHost ${other.metadata.name}; delete that`);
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
