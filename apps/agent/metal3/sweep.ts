import { type Condition, type DesiredClaim, Id } from '#contracts';
import { type Address, annotationOf, hasAnnotation, isDeleting, labelOf } from '../kube/object.js';
import type { Placed } from '../ledger/desired.js';
import { condition } from '../reconciling/conditions.js';
import type { Scope } from '../reconciling/scope.js';
import { CLAIM, CLAIM_ID } from '../resources/names.js';
import {
  DETACHED,
  DISOWNED,
  drives,
  type HostObject,
  isInert,
  isOfBinding,
  NEW,
  PAUSED,
  UNHEALTHY,
  unparked,
  useOf,
} from './host-object.js';
import { listHostObjects } from './release.js';

const holds = (desired: DesiredClaim | undefined, object: HostObject): boolean =>
  desired?.bindings.some((binding) => isOfBinding(object, binding)) ?? false;

/** The machine may be somebody else's by now, so Metal3 is made to let go of it without powering it off. */
async function disown(scope: Scope, found: HostObject): Promise<void> {
  const annotations = { ...UNHEALTHY, ...unparked(found), [DETACHED]: DISOWNED };
  const object = await scope.hosts.mark(found, { annotations });
  const isDetached = object.status?.operationalStatus === 'detached' && !hasAnnotation(object, PAUSED);
  if (isDetached && !useOf(object)) await scope.hosts.remove(object);
}

/** Deals with objects that outlived their binding: a superseded agent's late writes, and what a forced release left. */
export async function sweepHosts(scope: Scope, { namespace, name }: Required<Address>): Promise<void> {
  for (const object of scope.hosts.in(namespace)) {
    if (labelOf(object, CLAIM) !== name || isDeleting(object)) continue;
    const claimId = Id.safeParse(labelOf(object, CLAIM_ID)).data;
    if (!claimId || holds(scope.desired.find(claimId, namespace)?.desired, object)) continue;
    const known = await scope.feed.lookUp(claimId);
    // It came with clusterctl ahead of its claim, or the ledger has lost that claim.
    if (!known) continue;
    if (holds(known, object)) {
      const isElsewhere = !scope.desired.find(claimId, namespace) && !known.openForMove;
      if (isElsewhere && annotationOf(object, PAUSED) === NEW) await scope.hosts.remove(object);
    } else if (isInert(object)) await scope.hosts.remove(object);
    else await disown(scope, object);
  }
}

/** A claim that lives on elsewhere has not left while an object here could still drive one of its machines. */
export async function hostsLeftBehind(scope: Scope, { desired, placement }: Placed): Promise<Condition[]> {
  if (!desired.handOff || !desired.bindings.some(({ handedOff }) => handedOff)) return [];
  if (!scope.parts.settings.handOff) {
    return [condition('StillInUse', true, 'HandOffDisabled', "hand-off is off in the former cluster's agent")];
  }
  const hosts = [...desired.claim.hosts, ...(desired.claim.releasing ?? [])];
  const left = (await listHostObjects(scope, placement.namespace)).filter(
    (object) => holds(desired, object) || hosts.some((host) => drives(object, host)),
  );
  for (const object of left) if (annotationOf(object, PAUSED) === NEW) await scope.hosts.remove(object);
  const names = left.map(({ metadata }) => metadata.name).join(', ');
  const message = `the former namespace ${placement.namespace} still has the BareMetalHosts ${names}`;
  return left.length > 0 ? [condition('StillInUse', true, 'LeftBehind', message)] : [];
}
