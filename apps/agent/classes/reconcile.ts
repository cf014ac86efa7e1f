import { type DesiredClass, type ErrorBody, HostledgerError, Id } from '#contracts';
import { type Address, declaresLabel, hasOurSpec, isDeleting, labelOf } from '../kube/object.js';
import { announce, condition, isAccepted, withTimes, withVerdict } from '../reconciling/conditions.js';
import type { Outcome } from '../reconciling/queue.js';
import type { Scope } from '../reconciling/scope.js';
import { CLASS_ID, FINALIZER, MANAGED, TENANT } from '../resources/names.js';
import type { ClassObject, ClassSpec } from '../resources/schemas.js';

/** A label counts only on an object that we made: on a user's, it was copied from somewhere. */
export const classIdOf = (object: ClassObject): string | undefined =>
  object.status?.classId ?? (hasOurSpec(object) ? Id.safeParse(labelOf(object, CLASS_ID)).data : undefined);

const objectOwns = ({ managedBy, copy }: DesiredClass): boolean => managedBy === 'object' && !copy;
const specOf = ({ template, shared }: DesiredClass): ClassSpec => ({ ...template, shared: shared || undefined });
const labelsOf = ({ id, tenant }: DesiredClass): Record<string, string> => ({ [CLASS_ID]: id, [TENANT]: tenant });

/** Whether the target of a move has the classes that come before a claim, or else what is in the way of one. */
export function areClassesShown(scope: Scope, namespace: string, used?: DesiredClass): boolean | { obstacle: string } {
  const moving = scope.desired.moves.find((move) => move.side === 'target' && move.namespace === namespace)?.classIds;
  const arriving = [...scope.desired.classes.values()].filter(
    (one) => one.namespace === namespace && moving?.includes(one.id),
  );
  for (const one of used ? [used, ...arriving] : arriving) {
    const object = scope.classes.get(one);
    if (!object && scope.isClosed(one.namespace)) continue;
    if (!object) return false;
    if (classIdOf(object) !== one.id) {
      return { obstacle: `another HostClass is in the way at ${one.namespace}/${one.name}; delete that` };
    }
  }
  return true;
}

async function showStatus(
  scope: Scope,
  object: ClassObject,
  shown?: DesiredClass,
  refusal?: ErrorBody,
): Promise<Outcome> {
  const before = object.status?.conditions;
  const conditions = withTimes(withVerdict([condition('Ready', true, 'Ready')], refusal), before);
  const identity = shown && { classId: shown.id, tenant: shown.tenant, copy: shown.copy };
  const observedGeneration = object.metadata.generation;
  await scope.classes.replaceStatus(object, { ...object.status, ...identity, observedGeneration, conditions });
  if (refusal) await announce(scope, object, conditions, before);
  return refusal ? 'waiting' : 'done';
}

async function mirror(scope: Scope, found: ClassObject | undefined, wanted: DesiredClass): Promise<Outcome> {
  const { namespace, name } = wanted;
  const labels = { ...labelsOf(wanted), ...MANAGED };
  let object = found ?? (await scope.classes.create({ metadata: { namespace, name, labels }, spec: specOf(wanted) }));
  object = await scope.classes.replaceSpec(object, specOf(wanted));
  object = await scope.classes.mark(object, { labels, finalizer: objectOwns(wanted) });
  return showStatus(scope, object, wanted);
}

/** Sends the spec of an object that owns its class, or wants to. */
async function followObject(scope: Scope, found: ClassObject, known: DesiredClass | undefined): Promise<Outcome> {
  const { namespace = '', name } = found.metadata;
  let object = scope.desired.namespaces.has(namespace) ? await scope.classes.mark(found, { finalizer: true }) : found;
  let wanted = known;
  if (!known || !isAccepted(object)) {
    const { shared, ...template } = object.spec ?? {};
    const answer = await scope.session.ask('agents.applyClass', { namespace, name, shared, template });
    if (answer instanceof HostledgerError) return showStatus(scope, object, known, answer);
    await scope.feed.catchUp();
    wanted = scope.desired.classAt(found.metadata);
  }
  if (!wanted) return 'waiting';
  const labels = Object.entries(labelsOf(wanted)).filter(([key]) => !declaresLabel(found, key));
  object = await scope.classes.mark(object, { labels: Object.fromEntries(labels) });
  return showStatus(scope, object, wanted);
}

/** A class in use holds its object back, but not a whole namespace: then the class stays in the ledger. */
async function onDeletion(scope: Scope, object: ClassObject): Promise<Outcome> {
  if (!object.metadata.finalizers?.includes(FINALIZER)) return 'done';
  await scope.feed.catchUp();
  const wanted = scope.desired.classAt(object.metadata);
  if (wanted && objectOwns(wanted)) {
    const answer = await scope.session.ask('agents.deleteClass', { namespace: wanted.namespace, classId: wanted.id });
    const isHeld = answer instanceof HostledgerError && !scope.isClosed(wanted.namespace);
    if (isHeld) return showStatus(scope, object, wanted, answer);
    await scope.feed.catchUp();
  }
  await scope.classes.mark(object, { finalizer: false });
  scope.wake('class', object.metadata);
  return 'done';
}

/** The object of a class that is not to be shown here. It goes after the claims that leave, and on the broker's word. */
async function retire(scope: Scope, object: ClassObject, id: string): Promise<Outcome> {
  const isHeld = (): boolean =>
    scope.desired.classAt(object.metadata)?.id === id ||
    scope.desired.withdrawing.some(
      ({ placement }) => placement.class?.id === id || placement.namespace === object.metadata.namespace,
    );
  if (isHeld()) return 'done';
  await scope.feed.catchUp();
  if (!(await scope.session.call('agents.lookup', { id })).isClass) {
    // The ledger has lost it. An owner can say again what it was.
    return object.metadata.finalizers?.includes(FINALIZER) ? followObject(scope, object, undefined) : 'done';
  }
  if (isHeld()) return 'waiting';
  await scope.classes.remove(await scope.classes.mark(object, { finalizer: false }));
  scope.wake('class', object.metadata);
  return 'done';
}

function step(scope: Scope, address: Required<Address>): Promise<Outcome> | Outcome {
  const wanted = scope.desired.classAt(address);
  const object = scope.classes.get(address);
  if (!object) return wanted && !scope.isClosed(address.namespace) ? mirror(scope, undefined, wanted) : 'done';
  if (isDeleting(object)) return onDeletion(scope, object);
  const id = classIdOf(object);
  if (id === undefined) return followObject(scope, object, undefined);
  if (id !== wanted?.id) return retire(scope, object, id);
  // A copy that a move has just made the owner first takes the ledger's last word.
  const isOwner = objectOwns(wanted) && object.status?.copy === false;
  return isOwner ? followObject(scope, object, wanted) : mirror(scope, object, wanted);
}

export async function reconcileClass(scope: Scope, address: Required<Address>): Promise<Outcome> {
  const outcome = await step(scope, address);
  scope.wakeMoves();
  return outcome;
}
