import { type Condition, type DesiredClaim, Id } from '#contracts';
import { condition } from '../../kube/conditions.js';
import { withAnnotations } from '../../kube/metadata-patch.js';
import { CLAIM_ID } from '../../kube/names.js';
import { annotationOf, hasAnnotation, isDeleting, labelOf } from '../../kube/object.js';
import type { HostObject } from '../../kube/schemas.js';
import type { Placed } from '../../ledger/desired.js';
import { type Answers, ask, finish, patch, type Plan, remove, type Step } from '../../runtime/plan.js';
import { unmark } from './disown.js';
import {
  DETACHED,
  DISOWNED,
  drives,
  isDetached,
  isInert,
  isOfBinding,
  NEW,
  PAUSED,
  RELEASED,
  undoParking,
  unhealthyMarks,
} from './host-object.js';
import { holdsUpMachine, useOf } from './use.js';

const holds = (desired: DesiredClaim | undefined, object: HostObject): boolean =>
  desired?.bindings.some((binding) => isOfBinding(object, binding)) ?? false;

const removeIfNew = (object: HostObject): Step[] =>
  annotationOf(object, PAUSED) === NEW ? [remove('host', object)] : [];

/** The machine may be somebody else's by now, so Metal3 is made to let go of it without powering it off. */
function detachAndRemove(object: HostObject): Step[] {
  const annotations = { ...unhealthyMarks(object, RELEASED), ...undoParking(object), [DETACHED]: DISOWNED };
  const isLetGo = isDetached(object) && !hasAnnotation(withAnnotations(object, annotations), PAUSED);
  const isIdle = !useOf(object) || holdsUpMachine(object);
  return [patch('host', object, { annotations }), ...(isLetGo && isIdle ? [remove('host', object)] : [])];
}

/**
 * For an object that may have outlived its binding: a superseded agent's late write, or what a forced release left.
 * `cached` is the claim that its label names, if the agent has that claim in this namespace.
 */
export function planSweep(cached: DesiredClaim | undefined, object: HostObject, answers: Answers): Plan<undefined> {
  if (isDeleting(object) || holds(cached, object)) return finish(undefined);
  const id = Id.safeParse(labelOf(object, CLAIM_ID)).data;
  if (!id) return finish(undefined);
  if (!answers.lookUpClaim) return ask({ ask: 'lookUpClaim', id });
  const { claim, placed } = answers.lookUpClaim;
  // clusterctl has brought the object ahead of its claim, or a restored ledger has lost that claim.
  if (!claim) return finish(undefined);
  // Somebody has put our labels back, from Git or a backup.
  if (claim.claim.endCause === 'Disowned') return finish(undefined, unmark(object));
  if (!holds(claim, object))
    return finish(undefined, ...(isInert(object) ? [remove('host', object)] : detachAndRemove(object)));
  const isHere = placed.some(({ placement }) => placement.namespace === object.metadata.namespace);
  return finish(undefined, ...(isHere || claim.openForMove ? [] : removeIfNew(object)));
}

/** A claim that lives on elsewhere has not left while an object here could still drive one of its machines. */
export function planLeftBehind(
  { desired, placement }: Placed,
  canHandOff: boolean,
  answers: Answers,
): Plan<Condition[]> {
  if (!desired.handOff || !desired.bindings.some(({ handedOff }) => handedOff)) return finish([]);
  if (!canHandOff)
    return finish([condition('StillInUse', true, 'HandOffDisabled', "hand-off is off in the former cluster's agent")]);
  if (!answers.listHosts) return ask({ ask: 'listHosts', namespace: placement.namespace });
  const hosts = [...desired.claim.hosts, ...(desired.claim.releasing ?? [])];
  const left = answers.listHosts.filter(
    (object) => holds(desired, object) || hosts.some((host) => drives(object, host)),
  );
  if (left.length === 0) return finish([]);
  const names = left.map(({ metadata }) => metadata.name).join(', ');
  const message = `the former namespace ${placement.namespace} still has the BareMetalHosts ${names}`;
  return finish([condition('StillInUse', true, 'LeftBehind', message)], ...left.flatMap(removeIfNew));
}
