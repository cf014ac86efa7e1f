import { describe, expect, it } from 'vitest';
import { DELETE_FOR_MOVE } from '../../kube/names.js';
import type { Placed } from '../../ledger/desired.js';
import type { Answers } from '../../runtime/plan.js';
import { binding, host, ids, owned, placed, refusal } from '../../testing/desired.js';
import { accepted, applied, claimObject, cluster, deleting, hostObject } from '../../testing/objects.js';
import { trace } from '../../testing/trace.js';
import { type ObservedObject, planDeletion, planSync } from './sync.js';

type Row = [string, Placed, Partial<ObservedObject>, Answers, string[]];

const observe = (changes: Partial<ObservedObject>): ObservedObject => ({
  ...{ object: claimObject(), clusters: [], stage: 'none', isNamespaceClosed: false, canHandOff: true },
  ...changes,
});
const running = { clusters: [cluster(false)] };
const justPaused = { listClusters: [cluster(true)] };
const SHOW = 'replaceStatus claim Accepted';
const REFUSE = ['replaceStatus claim FailedPrecondition', 'emitEvent FailedPrecondition'];

describe('an object that stands for a claim', () => {
  const usual: Answers = { rereadClusters: [], applyClaim: { claim: owned().desired } };
  const twoHosts = owned({
    claim: {
      hosts: [
        { id: ids.host, name: 'n1' },
        { id: ids.other, name: 'n2' },
      ],
    },
  });
  const inUse: Answers = {
    listHosts: [hostObject({ spec: { image: { url: 'image' } } })],
    readHostRecords: [[binding(), host()]],
  };
  const MIRROR = ['replaceSpec claim', 'patch claim -block-move -delete-for-move -finalizer', SHOW];
  const OWNER = 'patch claim -block-move -delete-for-move +finalizer';
  const APPLY = ['ask rereadClusters', 'ask applyClaim', OWNER];

  it.for<Row>([
    ["a mirror gets the ledger's spec", placed(), {}, {}, MIRROR],
    [
      'an applied manifest does not take over an ordinary claim',
      placed(),
      { object: claimObject(applied) },
      {},
      MIRROR,
    ],
    ['an edit does not take over an adopted claim', placed({ adopted: true }), {}, {}, MIRROR],
    [
      'an applied manifest takes over an adopted claim',
      placed({ adopted: true }),
      { object: claimObject(applied) },
      {},
      [...APPLY, SHOW],
    ],
    ['an accepted spec is not sent again', owned(), { object: claimObject({ status: accepted }) }, {}, [OWNER, SHOW]],
    [
      'a changed spec is sent',
      owned(),
      { object: claimObject({ generation: 2, status: accepted }) },
      {},
      [...APPLY, SHOW],
    ],
    ['a refusal is shown', owned(), {}, { applyClaim: { refusal } }, [...APPLY, ...REFUSE]],
    [
      'a running Cluster is checked first',
      owned(),
      running,
      { listClusters: running.clusters },
      ['ask listClusters', ...APPLY, SHOW],
    ],
    [
      'nothing is sent if the Cluster has just been paused',
      owned(),
      running,
      justPaused,
      ['ask listClusters', 'retry later'],
    ],
    [
      'hosts in use are reported before a shrink',
      twoHosts,
      {},
      inUse,
      ['ask listHosts', 'ask readHostRecords', 'report inUse true', ...APPLY, SHOW],
    ],
    ['an arrival is reported last', placed({ placement: { intent: 'arrive' } }), {}, {}, [...MIRROR, 'report arrived']],
    ['an arrival is reported once', placed({ placement: { intent: 'arrive', objectUid: 'uid' } }), {}, {}, MIRROR],
    [
      'clusterctl is blocked beside a Cluster',
      placed(),
      { stage: 'blocked' },
      {},
      ['replaceSpec claim', 'patch claim block-move= -delete-for-move -finalizer', SHOW],
    ],
    [
      "an open move keeps clusterctl's annotations",
      placed(),
      { stage: 'open' },
      {},
      ['replaceSpec claim', 'patch claim -finalizer', SHOW],
    ],
  ])('%s', ([, desired, observed, answers, lines]) => {
    expect(trace(planSync, desired, observe(observed), { ...usual, ...answers }).lines).toEqual(lines);
  });

  it('sends a pause that began while the use of its hosts was reported', () => {
    const observed = observe({ ...running, object: claimObject({ spec: { clusterName: 'prod' } }) });
    const answers = { ...usual, ...inUse, listClusters: running.clusters, rereadClusters: [cluster(true)] };
    expect(trace(planSync, twoHosts, observed, answers).requests.at(-1)).toMatchObject({
      input: { claimId: ids.claim, takeOver: false, paused: true, request: { workloadCluster: 'prod' } },
    });
  });

  it("names the object's field in a refusal", () => {
    const applyClaim = { refusal: { ...refusal, message: 'request.workloadCluster: too long' } };
    expect(trace(planSync, owned(), observe({}), { ...usual, applyClaim }).result?.message).toBe(
      'spec.clusterName: too long',
    );
  });
});

describe('an object that is being deleted', () => {
  const object = claimObject(deleting);
  const forMove = claimObject({ ...deleting, annotations: { [DELETE_FOR_MOVE]: '' } });
  const refused = { report: { refusal } };
  const LET_GO = ['patch claim -finalizer', 'ask rereadClaim', 'requeue claim'];

  it.for<Row>([
    ['an owner releases its claim, and keeps its finalizer', owned(), {}, {}, ['ask report deleted']],
    ['a mirror releases nothing', placed(), {}, {}, LET_GO],
    ["clusterctl's deletion releases nothing", owned(), { object: forMove }, {}, LET_GO],
    [
      'nothing is released if the Cluster has just been paused',
      owned(),
      running,
      justPaused,
      ['ask listClusters', 'retry later'],
    ],
    [
      'a refused release keeps the object',
      owned(),
      {},
      { ...refused, rereadClaim: { object } },
      ['ask report deleted', 'ask rereadClaim', ...REFUSE],
    ],
    [
      'a refused release does not hold up a namespace',
      owned(),
      { isNamespaceClosed: true },
      refused,
      ['ask report deleted', ...LET_GO],
    ],
  ])('%s', ([, desired, observed, answers, lines]) => {
    const all = { report: {}, rereadClaim: {}, ...answers };
    expect(trace(planDeletion, desired, observe({ object, ...observed }), all).lines).toEqual(lines);
  });
});
