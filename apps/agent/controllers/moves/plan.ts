import type { Placed, RunningMove } from '../../ledger/desired.js';
import { type Answers, ask, finish, type Plan } from '../../runtime/plan.js';
import type { Outcome } from '../../runtime/queue.js';
import { type ClassPair, classesShown } from '../classes/arrival.js';

export interface DesiredMove {
  move: RunningMove;
  /** The move's claims that the ledger has in this namespace. */
  placed: Placed[];
}

export interface ObservedMove {
  /** The classes that the move brings here. */
  arriving: ClassPair[];
  /** The ids of the classes that have an object here though the ledger no longer wants one. */
  unwantedClassIds: string[];
}

/** Tells the ledger when a namespace has done its part of a move. The claim and class controllers do that part. */
export function planMove({ move, placed }: DesiredMove, observed: ObservedMove, answers: Answers): Plan<Outcome> {
  if (answers.report) return finish(answers.report.refusal ? 'waiting' : 'done');
  if (move.side === 'target' && move.phase === 'Copying') {
    const haveArrived = placed.every(({ placement }) => placement.objectUid !== undefined);
    if (haveArrived && classesShown(observed.arriving) === true) {
      return ask({ ask: 'report', report: { kind: 'moveCopied', moveId: move.id } });
    }
  }
  if (move.side === 'source' && move.phase === 'Clearing') {
    if (placed.length === 0 && !observed.unwantedClassIds.some((id) => move.classIds.includes(id))) {
      return ask({ ask: 'report', report: { kind: 'moveCleared', moveId: move.id } });
    }
  }
  return finish('done');
}
