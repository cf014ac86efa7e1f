import { expect, it } from 'vitest';
import { CLASS_ID } from '../../kube/names.js';
import type { ClassObject } from '../../kube/schemas.js';
import type { DesiredAt } from '../../ledger/desired.js';
import type { Answers } from '../../runtime/plan.js';
import type { Outcome } from '../../runtime/queue.js';
import { desiredAt, desiredClass, ids, NAMESPACE, placed, refusal } from '../../testing/desired.js';
import { accepted, classObject, deleting, finalized } from '../../testing/objects.js';
import { trace } from '../../testing/trace.js';
import { planClass } from './plan.js';

interface Row {
  desired?: Partial<DesiredAt>;
  object?: ClassObject;
  isNamespaceClosed?: boolean;
  answers?: Answers;
  lines: string[];
  result?: Outcome;
}

const byApi = desiredClass();
const byObject = desiredClass({ managedBy: 'object' });
const status = { classId: ids.class, copy: false, ...accepted };
const mirror = classObject({ status });
const owner = classObject({ ...finalized, status });
const deletedOwner = classObject({ ...finalized, ...deleting, status });

const SHOW = 'replaceStatus class Accepted';
const REFUSE = ['replaceStatus class FailedPrecondition', 'emitEvent FailedPrecondition'];
const APPLY = ['patch class +finalizer', 'ask applyClass'];
const RELEASE = ['patch class -finalizer', 'requeue class'];
const DELETE_CLASS = ['catchUp', 'ask rereadDesired', 'ask deleteClass'];
const LOOK_UP = ['catchUp', 'ask lookUpClass', 'ask rereadDesired'];

const rows: Record<string, Row> = {
  'does nothing with no class and no object': { lines: [] },
  'creates a mirror': {
    desired: { class: byApi },
    answers: { createClass: classObject() },
    lines: ['ask createClass', 'replaceSpec class', 'patch class -finalizer', SHOW],
  },
  'creates nothing in a closed namespace': { desired: { class: byApi }, isNamespaceClosed: true, lines: [] },
  'undoes an edit of a mirror': {
    desired: { class: byApi },
    object: classObject({ generation: 2, status }),
    lines: ['replaceSpec class', 'patch class -finalizer', SHOW],
  },
  'adds the finalizer before it asks for a new class': {
    object: classObject(),
    answers: { applyClass: { wanted: byObject } },
    lines: [...APPLY, 'patch class', SHOW],
  },
  "adds no finalizer outside a tenant's namespace": {
    desired: { isTenantNamespace: false },
    object: classObject(),
    answers: { applyClass: { refusal } },
    lines: ['ask applyClass', ...REFUSE],
    result: 'waiting',
  },
  "ignores a class id that was copied onto a user's object": {
    desired: { class: byApi },
    object: classObject({ labels: { [CLASS_ID]: ids.class } }),
    answers: { applyClass: { refusal } },
    lines: [...APPLY, ...REFUSE],
    result: 'waiting',
  },
  'waits for the feed to show an applied class': {
    object: classObject(),
    answers: { applyClass: {} },
    lines: APPLY,
    result: 'waiting',
  },
  'does not send an accepted spec again': {
    desired: { class: byObject },
    object: owner,
    lines: ['patch class +finalizer', 'patch class', SHOW],
  },
  "sends an owner's changed spec": {
    desired: { class: byObject },
    object: classObject({ ...finalized, generation: 2, status }),
    answers: { applyClass: { wanted: byObject } },
    lines: [...APPLY, 'patch class', SHOW],
  },
  "gives a copy the ledger's spec before it becomes the owner": {
    desired: { class: byObject },
    object: classObject({ status: { ...status, copy: true } }),
    lines: ['replaceSpec class', 'patch class +finalizer', SHOW],
  },
  'deletes the class of a deleted owner before the finalizer goes': {
    object: deletedOwner,
    answers: { rereadDesired: desiredAt({ class: byObject }), deleteClass: {} },
    lines: [...DELETE_CLASS, 'catchUp', ...RELEASE],
  },
  'keeps the object of a class that is in use': {
    object: deletedOwner,
    answers: { rereadDesired: desiredAt({ class: byObject }), deleteClass: { refusal } },
    lines: [...DELETE_CLASS, ...REFUSE],
    result: 'waiting',
  },
  'does not hold up the deletion of a namespace': {
    object: deletedOwner,
    isNamespaceClosed: true,
    answers: { rereadDesired: desiredAt({ class: byObject }), deleteClass: { refusal } },
    lines: [...DELETE_CLASS, 'catchUp', ...RELEASE],
  },
  'keeps a class that has just moved away from a deleted owner': {
    desired: { class: byObject },
    object: deletedOwner,
    answers: { rereadDesired: desiredAt({ class: { ...byObject, copy: true } }) },
    lines: ['catchUp', 'ask rereadDesired', ...RELEASE],
  },
  'lets a mirror be deleted': { desired: { class: byApi }, object: classObject({ ...deleting, status }), lines: [] },
  'removes the object of a class that has left, finalizer first': {
    object: owner,
    answers: { lookUpClass: { isClass: true }, rereadDesired: desiredAt() },
    lines: [...LOOK_UP, 'patch class -finalizer', 'delete class', 'requeue class'],
  },
  'removes no class while claims are leaving its namespace': {
    desired: { withdrawing: [placed({ placement: { intent: 'withdraw' } })] },
    object: mirror,
    lines: [],
  },
  'removes no class that a fresh read shows to be wanted': {
    object: mirror,
    answers: { lookUpClass: { isClass: true }, rereadDesired: desiredAt({ class: byApi }) },
    lines: LOOK_UP,
    result: 'waiting',
  },
  'keeps the mirror of a class that the ledger has lost': {
    object: mirror,
    answers: { lookUpClass: { isClass: false }, rereadDesired: desiredAt() },
    lines: LOOK_UP,
  },
  'applies the owner of a lost class again': {
    object: owner,
    answers: { lookUpClass: { isClass: false }, rereadDesired: desiredAt(), applyClass: { wanted: byObject } },
    lines: [...LOOK_UP, ...APPLY, 'patch class', SHOW],
  },
};

it.for(Object.entries(rows))(
  '%s',
  ([, { desired, object, isNamespaceClosed = false, answers, lines, result = 'done' }]) => {
    expect(trace(planClass, desiredAt(desired), { object, isNamespaceClosed }, answers)).toMatchObject({
      lines,
      result,
    });
  },
);

it('sends `shared` beside the template', () => {
  const object = classObject({ spec: { pool: 'gpu', shared: true } });
  const { requests } = trace(planClass, desiredAt(), { object, isNamespaceClosed: false }, { applyClass: {} });
  const input = { namespace: NAMESPACE, name: 'small', shared: true, template: { pool: 'gpu' } };
  expect(requests).toEqual([{ ask: 'applyClass', input }]);
});
