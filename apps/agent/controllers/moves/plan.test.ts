import { expect, it } from 'vitest';
import type { RunningMove } from '../../ledger/desired.js';
import { desiredClass, ids, NAMESPACE, placed, refusal } from '../../testing/desired.js';
import { classObject } from '../../testing/objects.js';
import { trace } from '../../testing/trace.js';
import type { ClassPair } from '../classes/arrival.js';
import { type DesiredMove, type ObservedMove, planMove } from './plan.js';

const move = (side: RunningMove['side'], phase: RunningMove['phase']): RunningMove => ({
  ...{ kind: 'move', id: ids.move, namespace: NAMESPACE, claimIds: [ids.claim], classIds: [ids.class] },
  ...{ side, phase },
});
const target = move('target', 'Copying');
const source = move('source', 'Clearing');
const awaited = placed({ placement: { intent: 'arrive' } });
const arrived = placed({ placement: { intent: 'arrive', objectUid: 'uid' } });
const withClass = (classId?: string, isNamespaceClosed = false): { arriving: ClassPair[] } => ({
  arriving: [
    { wanted: desiredClass(), object: classId ? classObject({ status: { classId } }) : undefined, isNamespaceClosed },
  ],
});
const COPIED = ['ask report moveCopied'];
const CLEARED = ['ask report moveCleared'];

it.for<[string, DesiredMove, Partial<ObservedMove>, string[]]>([
  ['the target has every claim and class', { move: target, placed: [arrived] }, withClass(ids.class), COPIED],
  ['the target lacks a claim', { move: target, placed: [arrived, awaited] }, {}, []],
  ['the target lacks a class', { move: target, placed: [arrived] }, withClass(), []],
  ['another class is in the way', { move: target, placed: [arrived] }, withClass(ids.other), []],
  ['a missing class has no namespace', { move: target, placed: [] }, withClass(undefined, true), COPIED],
  ['the target has done its part', { move: move('target', 'Clearing'), placed: [] }, {}, []],
  ['the source must wait for the target', { move: move('source', 'Copying'), placed: [] }, {}, []],
  ['the source is empty', { move: source, placed: [] }, {}, CLEARED],
  ['the source still has a claim', { move: source, placed: [placed({ placement: { intent: 'withdraw' } })] }, {}, []],
  ['the source still has a class that moved', { move: source, placed: [] }, { unwantedClassIds: [ids.class] }, []],
  ['the source has an unrelated class', { move: source, placed: [] }, { unwantedClassIds: [ids.other] }, CLEARED],
])('%s', ([, desired, observed, lines]) => {
  const all = { arriving: [], unwantedClassIds: [], ...observed };
  expect(trace(planMove, desired, all, { report: {} })).toMatchObject({ lines, result: 'done' });
});

it('tries again when the ledger refuses the report', () => {
  const observed = { arriving: [], unwantedClassIds: [] };
  expect(trace(planMove, { move: source, placed: [] }, observed, { report: { refusal } }).result).toBe('waiting');
});
