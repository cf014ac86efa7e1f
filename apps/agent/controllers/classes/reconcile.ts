import type { DesiredClass } from '#contracts';
import type { Address } from '../../kube/object.js';
import type { Context } from '../../runtime/context.js';
import type { Outcome } from '../../runtime/queue.js';
import { runPlan } from '../../runtime/run-plan.js';
import type { ClassPair } from './arrival.js';
import { planClass } from './plan.js';

export async function reconcileClass(context: Context, address: Required<Address>): Promise<Outcome> {
  const observed = { object: context.classes.get(address), isNamespaceClosed: context.isClosed(address.namespace) };
  const outcome = await runPlan(context, planClass, context.desired.snapshotAt(address), observed);
  context.wakeMoves();
  return outcome;
}

/** The class that an arriving claim uses, if one is given, and the classes that a move brings to the namespace. */
export function observeArrivingClasses(context: Context, namespace: string, used?: DesiredClass): ClassPair[] {
  const { moves, classes } = context.desired;
  const moving = moves.find((move) => move.side === 'target' && move.namespace === namespace)?.classIds;
  const arriving = [...classes.values()].filter((one) => one.namespace === namespace && moving?.includes(one.id));
  return (used ? [used, ...arriving] : arriving).map((wanted) => ({
    wanted,
    object: context.classes.get(wanted),
    isNamespaceClosed: context.isClosed(wanted.namespace),
  }));
}
