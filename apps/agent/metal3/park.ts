import { kinds } from '../kube/kinds.js';
import { annotationOf, hasAnnotation, type KubeObject, labelOf } from '../kube/object.js';
import type { Placed } from '../ledger/desired.js';
import type { Scope } from '../reconciling/scope.js';
import { CLUSTERCTL, MOVE_HIERARCHY } from '../resources/names.js';
import { findHostObjects } from './find.js';
import { DETACHED, type HostObject, isInert, isOfBinding, MOVING, PAUSED, SAVED_STATUS } from './host-object.js';
import { attempt, Obstacle } from './obstacle.js';
import { listHostObjects } from './release.js';

const NEEDED_LABELS = {
  'baremetalhosts.metal3.io': [CLUSTERCTL, MOVE_HIERARCHY],
  'hardwaredata.metal3.io': [CLUSTERCTL],
};

/** Without these clusterctl would take the Machines and leave their hosts. */
async function missingLabels(scope: Scope): Promise<string[]> {
  const missing: string[] = [];
  for (const [name, labels] of Object.entries(NEEDED_LABELS)) {
    const crd = await scope.api.find<KubeObject>(kinds.crd, { name });
    for (const key of labels)
      if (crd && labelOf(crd, key) === undefined) missing.push(`CRD ${name} lacks the label ${key}`);
  }
  return missing;
}

/** The provider sees to the hosts that it consumes. Any other is detached first, since a paused host never detaches. */
async function park(scope: Scope, object: HostObject): Promise<void> {
  const isSaved = hasAnnotation(object, PAUSED) && hasAnnotation(object, SAVED_STATUS);
  if (object.spec?.consumerRef?.kind === 'Metal3Machine') {
    if (isSaved) return;
    throw new Obstacle('Consumed', 'waits for the provider to pause it and save its status');
  }
  const detached = annotationOf(object, DETACHED) ?? MOVING;
  if (!hasAnnotation(object, DETACHED) || object.status?.operationalStatus !== 'detached') {
    await scope.hosts.mark(object, { annotations: { [DETACHED]: detached } });
    const isStuck = hasAnnotation(object, PAUSED);
    throw new Obstacle('Attached', isStuck ? 'cannot be detached while it is paused' : 'waits for Metal3 to detach it');
  }
  if (isSaved) return;
  const paused = annotationOf(object, PAUSED) ?? MOVING;
  await scope.hosts.mark(object, { annotations: { [PAUSED]: paused, [SAVED_STATUS]: JSON.stringify(object.status) } });
}

/** Readies a claim's BareMetalHosts for clusterctl, and says what it must still wait for. */
export async function parkHosts(scope: Scope, { desired, placement }: Placed): Promise<string[]> {
  if (!desired.handOff || !desired.bindings.some(({ handedOff }) => handedOff)) return [];
  if (!scope.parts.settings.handOff) return ["hand-off is off in this cluster's agent"];
  const missing = await missingLabels(scope);
  if (missing.length > 0) return missing;
  const find = findHostObjects(await listHostObjects(scope, placement.namespace));
  const obstacles: Obstacle[] = [];
  for (const [binding, host] of await scope.hostRecords.of(desired.bindings)) {
    const { own } = find(binding, host);
    if (own && !isInert(own)) await attempt(host.name, obstacles, () => park(scope, own));
  }
  return obstacles.map(({ message }) => message);
}

/** Whether clusterctl seems to have taken a claim's BareMetalHosts. Some of them may have been lost before the move. */
export async function mayBeCarriedOff(
  scope: Scope,
  { desired, placement }: Placed,
  isClaimGone: boolean,
): Promise<boolean> {
  const handedOff = desired.bindings.filter((binding) => binding.handedOff);
  if (handedOff.length === 0 || !scope.parts.settings.handOff) return false;
  const objects = await listHostObjects(scope, placement.namespace);
  const missing = handedOff.filter((binding) => !objects.some((object) => isOfBinding(object, binding)));
  return missing.length >= (isClaimGone ? 1 : handedOff.length);
}
