import { expect, it } from 'vitest';
import { CLUSTER_PAUSED, DELETE_FOR_MOVE } from '../../kube/names.js';
import type { ClaimObject } from '../../kube/schemas.js';
import type { Placed } from '../../ledger/desired.js';
import type { Answers } from '../../runtime/plan.js';
import { ids, owned, placed, refusal, TIME } from '../../testing/desired.js';
import { type Changes, claimObject, cluster, deleting, finalized } from '../../testing/objects.js';
import { trace } from '../../testing/trace.js';
import { planOverlookedDeletion, wasFinalizerOverlooked } from './overlooked.js';

it.for<[string, Changes<ClaimObject>, boolean]>([
  ['with a new finalizer', finalized, true],
  ['with no finalizer', {}, false],
  ['after its finalizer had held it', { ...finalized, ...deleting }, false],
  ['after it had shown its claim', { ...finalized, status: { claimId: ids.claim } }, false],
  ['by clusterctl', { ...finalized, annotations: { [DELETE_FOR_MOVE]: '' } }, false],
  ['while it was paused', { ...finalized, annotations: { [CLUSTER_PAUSED]: '' } }, false],
])('judges an object that was removed %s', ([, object, isOverlooked]) => {
  expect(wasFinalizerOverlooked(claimObject(object))).toBe(isOverlooked);
});

const REPORT = ['ask listClusters', 'ask report deleted'];

it.for<[string, Placed, Answers, string[], boolean | undefined]>([
  ['releases the claim that the object owned', owned(), {}, REPORT, true],
  ['goes on if the ledger refuses', owned(), { report: { refusal } }, REPORT, false],
  [
    'waits if its Cluster was just paused',
    owned(),
    { listClusters: [cluster(true)] },
    [REPORT[0]!, 'retry later'],
    undefined,
  ],
  ['leaves the claim of another object', owned({ placement: { objectUid: 'other' } }), {}, [], false],
  [
    'leaves an older claim that the object took over',
    owned({ claim: { createdAt: '2025-12-01T00:00:00.000Z' } }),
    {},
    [],
    false,
  ],
  ['leaves a claim that is open for a move', owned({ openForMove: true }), {}, [], false],
  ['leaves a claim that was made through the API', placed({ placement: { objectUid: 'uid' } }), {}, [], false],
])('%s', ([, claim, answers, lines, result]) => {
  const observed = { overlooked: new Map([['uid', TIME]]), clusters: [cluster(false)] };
  const seen = trace(planOverlookedDeletion, claim, observed, {
    listClusters: [cluster(false)],
    report: {},
    ...answers,
  });
  expect([seen.lines, seen.result]).toEqual([lines, result]);
});
