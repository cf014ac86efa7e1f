import { areClassesShown, classIdOf } from '../classes/reconcile.js';
import type { RunningMove } from '../ledger/desired.js';
import type { Outcome } from '../reconciling/queue.js';
import type { Scope } from '../reconciling/scope.js';

function isCopied(scope: Scope, { claimIds, namespace }: RunningMove): boolean {
  const isAwaited = (id: string): boolean => {
    const placement = scope.desired.find(id, namespace)?.placement;
    return placement !== undefined && placement.objectUid === undefined;
  };
  return !claimIds.some(isAwaited) && areClassesShown(scope, namespace) === true;
}

function isCleared(scope: Scope, { claimIds, classIds, namespace }: RunningMove): boolean {
  if (claimIds.some((id) => scope.desired.find(id, namespace))) return false;
  return scope.classes.in(namespace).every((object) => {
    const id = classIdOf(object) ?? '';
    return !classIds.includes(id) || scope.desired.classAt(object.metadata)?.id === id;
  });
}

/** Tells the ledger when a namespace has done its part of a move. The claims and classes see to that part themselves. */
export async function reconcileMove(scope: Scope, namespace: string): Promise<Outcome> {
  const move = scope.desired.moves.find((one) => one.namespace === namespace);
  const isTarget = move?.side === 'target';
  if (move?.phase !== (isTarget ? 'Copying' : 'Clearing')) return 'done';
  if (!(isTarget ? isCopied(scope, move) : isCleared(scope, move))) return 'done';
  return (await scope.report({ kind: isTarget ? 'moveCopied' : 'moveCleared', moveId: move.id })) ? 'waiting' : 'done';
}
