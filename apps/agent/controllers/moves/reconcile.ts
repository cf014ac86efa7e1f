import type { Context } from '../../runtime/context.js';
import type { Outcome } from '../../runtime/queue.js';
import { runPlan } from '../../runtime/run-plan.js';
import { classIdOf } from '../classes/object.js';
import { observeArrivingClasses } from '../classes/reconcile.js';
import { planMove } from './plan.js';

export async function reconcileMove(context: Context, namespace: string): Promise<Outcome> {
  const { desired, classes } = context;
  const move = desired.moves.find((one) => one.namespace === namespace);
  if (!move) return 'done';
  const placed = move.claimIds.flatMap((id) => desired.find(id, namespace) ?? []);
  const unwantedClassIds = classes.in(namespace).flatMap((object) => {
    const id = classIdOf(object);
    return id === undefined || desired.classAt(object.metadata)?.id === id ? [] : [id];
  });
  return runPlan(
    context,
    planMove,
    { move, placed },
    { arriving: observeArrivingClasses(context, namespace), unwantedClassIds },
  );
}
