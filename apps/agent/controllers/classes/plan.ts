import type { DesiredClass, ErrorBody } from '#contracts';
import { condition, isAccepted, withAccepted } from '../../kube/conditions.js';
import { FINALIZER, MANAGED } from '../../kube/names.js';
import { declaresLabel, isDeleting } from '../../kube/object.js';
import type { ClassObject } from '../../kube/schemas.js';
import type { DesiredAt } from '../../ledger/desired.js';
import {
  after,
  type Answers,
  ask,
  emitEvents,
  finish,
  patch,
  type Plan,
  remove,
  type Step,
} from '../../runtime/plan.js';
import type { Outcome } from '../../runtime/queue.js';
import { classIdOf, labelsOf, objectOwns, specOf } from './object.js';

export interface ObservedClass {
  object: ClassObject | undefined;
  isNamespaceClosed: boolean;
}

const CATCH_UP: Step = { do: 'catchUp' };
const requeue = ({ metadata }: ClassObject): Step => ({ do: 'requeue', on: 'class', address: metadata });

function planStatus(object: ClassObject, shown?: DesiredClass, refusal?: ErrorBody): Plan<Outcome> {
  const conditions = withAccepted([condition('Ready', true, 'Ready')], refusal);
  const identity = shown && { classId: shown.id, tenant: shown.tenant, copy: shown.copy };
  const write: Step = {
    do: 'replaceStatus',
    on: 'class',
    object,
    status: { ...object.status, ...identity, conditions },
  };
  return refusal ? finish('waiting', write, ...emitEvents(object, conditions)) : finish('done', write);
}

/** Makes the object show the ledger's class. */
function planMirror(wanted: DesiredClass, found: ClassObject | undefined, answers: Answers): Plan<Outcome> {
  const { namespace, name } = wanted;
  const labels = { ...labelsOf(wanted), ...MANAGED };
  const spec = specOf(wanted);
  const object = found ?? answers.createClass;
  if (!object) return ask({ ask: 'createClass', object: { metadata: { namespace, name, labels }, spec } });
  return after(
    [
      { do: 'replaceSpec', on: 'class', object, spec },
      patch('class', object, { labels, finalizer: objectOwns(wanted) }),
    ],
    planStatus(object, wanted),
  );
}

/** Sends the ledger the spec of an object that owns the class `known`, or that asks for a new class. */
function planOwner(
  desired: DesiredAt,
  known: DesiredClass | undefined,
  object: ClassObject,
  answers: Answers,
): Plan<Outcome> {
  const show = (wanted: DesiredClass): Plan<Outcome> => {
    const labels = Object.entries(labelsOf(wanted)).filter(([key]) => !declaresLabel(object, key));
    return after([patch('class', object, { labels: Object.fromEntries(labels) })], planStatus(object, wanted));
  };
  const answer = answers.applyClass;
  if (answer && 'refusal' in answer) return planStatus(object, known, answer.refusal);
  if (answer) return answer.wanted ? show(answer.wanted) : finish('waiting');

  const addFinalizer = desired.isTenantNamespace ? [patch('class', object, { finalizer: true })] : [];
  if (known && isAccepted(object)) return after(addFinalizer, show(known));
  const { namespace = '', name } = object.metadata;
  const { shared, ...template } = object.spec ?? {};
  return after(addFinalizer, ask({ ask: 'applyClass', input: { namespace, name, shared, template } }));
}

/** A class in use blocks the deletion of its object, but not of a whole namespace: then the class stays in the ledger. */
function planDeletion(object: ClassObject, isNamespaceClosed: boolean, answers: Answers): Plan<Outcome> {
  if (!object.metadata.finalizers?.includes(FINALIZER)) return finish('done');
  if (!answers.rereadDesired) return after([CATCH_UP], ask({ ask: 'rereadDesired', address: object.metadata }));
  const wanted = answers.rereadDesired.class;
  const release = [patch('class', object, { finalizer: false }), requeue(object)];
  if (!wanted || !objectOwns(wanted)) return finish('done', ...release);
  if (!answers.deleteClass)
    return ask({ ask: 'deleteClass', input: { namespace: wanted.namespace, classId: wanted.id } });
  const { refusal } = answers.deleteClass;
  return refusal && !isNamespaceClosed ? planStatus(object, wanted, refusal) : finish('done', CATCH_UP, ...release);
}

/** Deletes the object of a class that is no longer shown here: after the claims that leave, and after a fresh read. */
function planRemoval(desired: DesiredAt, object: ClassObject, id: string, answers: Answers): Plan<Outcome> {
  const isNeeded = ({ class: wanted, withdrawing }: DesiredAt): boolean =>
    wanted?.id === id ||
    withdrawing.some(
      ({ placement }) => placement.class?.id === id || placement.namespace === object.metadata.namespace,
    );
  if (isNeeded(desired)) return finish('done');
  if (!answers.lookUpClass) return after([CATCH_UP], ask({ ask: 'lookUpClass', id }));
  const now = answers.rereadDesired;
  if (!now) return ask({ ask: 'rereadDesired', address: object.metadata });
  if (!answers.lookUpClass.isClass) {
    // A restored ledger has lost the class. If this object owned it, it is applied again.
    return object.metadata.finalizers?.includes(FINALIZER)
      ? planOwner(now, undefined, object, answers)
      : finish('done');
  }
  if (isNeeded(now)) return finish('waiting');
  return finish('done', patch('class', object, { finalizer: false }), remove('class', object), requeue(object));
}

/** For one name in one namespace. */
export function planClass(
  desired: DesiredAt,
  { object, isNamespaceClosed }: ObservedClass,
  answers: Answers,
): Plan<Outcome> {
  const wanted = desired.class;
  if (!object) return wanted && !isNamespaceClosed ? planMirror(wanted, undefined, answers) : finish('done');
  if (isDeleting(object)) return planDeletion(object, isNamespaceClosed, answers);
  const id = classIdOf(object);
  if (id === undefined) return planOwner(desired, undefined, object, answers);
  if (id !== wanted?.id) return planRemoval(desired, object, id, answers);
  // When a move makes a copy the owner, the copy may be out of date, so it gets the ledger's spec once more.
  const isOwner = objectOwns(wanted) && object.status?.copy === false;
  return isOwner ? planOwner(desired, wanted, object, answers) : planMirror(wanted, object, answers);
}
