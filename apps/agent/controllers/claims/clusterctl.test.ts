import { expect, it } from 'vitest';
import { condition } from '../../kube/conditions.js';
import { BLOCK_MOVE, CLUSTER_PAUSED, MOVE } from '../../kube/names.js';
import type { ClaimObject, ClusterObject, HostObject } from '../../kube/schemas.js';
import { binding, ids, placed, type PlacedChanges, refusal, TIME } from '../../testing/desired.js';
import { claimObject, cluster, deleting, hostObject } from '../../testing/objects.js';
import { describeStep, trace } from '../../testing/trace.js';
import { planCloseMove, planOpenMove, planUnblockMove } from './clusterctl.js';
import { type MoveStage, moveStageOf } from './move-stage.js';
import { reportPause } from './pause.js';

const labels = { [MOVE]: '' };
const blocked = claimObject({ labels, annotations: { [BLOCK_MOVE]: '' } });
const movable = claimObject({ labels });
const conditions = [{ ...condition('Paused', true, 'OpenForMove'), lastTransitionTime: TIME }];
const [running, paused] = [[cluster(false)], [cluster(true)]];
const claim = { workloadCluster: 'prod' };
const open = { claim, openForMove: true, pausedByCluster: true };
const [PAUSE, RESUME] = [['report paused true'], ['report paused false']];

it.for<[string, PlacedChanges, ClaimObject | undefined, ClusterObject[], MoveStage, string[]]>([
  ['there is no Cluster', {}, claimObject(), [], 'none', []],
  ['the object is paused', {}, claimObject({ annotations: { [CLUSTER_PAUSED]: '' } }), [], 'none', PAUSE],
  ['its Cluster runs', { claim }, blocked, running, 'blocked', []],
  ['its Cluster runs again', { claim, pausedByCluster: true }, blocked, running, 'blocked', RESUME],
  ['its Cluster is paused', { claim }, blocked, [...paused, cluster(false, 'test')], 'opening', PAUSE],
  ['it names no Cluster, and all are paused', {}, blocked, paused, 'opening', PAUSE],
  ['it names no Cluster, and one runs', {}, blocked, [...paused, cluster(false, 'test')], 'blocked', []],
  ['its object does not block clusterctl yet', { claim }, claimObject(), paused, 'blocked', PAUSE],
  ['`hostledger move` has it', { claim, moveId: ids.move }, blocked, paused, 'blocked', PAUSE],
  ['it is still arriving', { claim, placement: { intent: 'arrive' } }, blocked, paused, 'blocked', []],
  ['it is open', open, movable, paused, 'open', []],
  ['clusterctl has taken it and its Cluster', open, undefined, [], 'open', []],
  ['clusterctl has taken it, and another Cluster runs', open, undefined, [cluster(false, 'test')], 'open', []],
  ['it is open, and its Cluster runs again', open, movable, running, 'closing', RESUME],
  ['it has come ahead of its Cluster', { claim, pausedByCluster: true }, movable, [], 'settling', []],
  ['it has come, and its Cluster is still paused', { claim, pausedByCluster: true }, movable, paused, 'settling', []],
  ['it has come, and its Cluster runs', { claim, pausedByCluster: true }, movable, running, 'blocked', RESUME],
  [
    'its move was closed after its Cluster left',
    { claim },
    claimObject({ labels, status: { conditions } }),
    [],
    'none',
    [],
  ],
])('finds the stage and the pause when %s', ([, changes, object, clusters, stage, reports]) => {
  const observed = { object, clusters };
  expect(moveStageOf(placed(changes), observed)).toBe(stage);
  expect(reportPause(placed(changes), observed).map(describeStep)).toEqual(reports);
});

it.for([
  ['opens a move', {}, []],
  ['says why the ledger will not open a move', { refusal }, [{ type: 'MoveBlocked', reason: 'HostsReleasing' }]],
] as const)('%s', ([, report, result]) => {
  expect(trace(planOpenMove, placed(), [], { report })).toMatchObject({
    lines: ['ask report openForMove true'],
    result,
  });
});

it.for<[string, string[], string[], object[]]>([
  ['lets clusterctl go on once the hosts are parked', [], ['patch claim -block-move'], []],
  ['blocks clusterctl until then', ['n1 waits'], [], [{ reason: 'HostsNotReady', message: 'n1 waits' }]],
])('%s', ([, obstacles, lines, result]) => {
  expect(trace(planUnblockMove, blocked, obstacles)).toMatchObject({ lines, result });
});

it.for<[string, ClaimObject | undefined, HostObject[], boolean]>([
  ['closes a move if every host is here', undefined, [hostObject()], true],
  ['keeps a move open if every host is gone', movable, [], false],
])('%s', ([, object, listHosts, closes]) => {
  const { lines } = trace(planCloseMove, placed(), { object, canHandOff: true }, { listHosts });
  expect(lines).toEqual(['ask listHosts', ...(closes ? ['report openForMove false'] : [])]);
});

it.for<[string, ClaimObject | undefined, string[], object[]]>([
  ['closes the move if its object is here', movable, ['report openForMove false'], []],
  ['keeps the move open if its object is gone', undefined, [], [{ reason: 'NotArrived' }]],
  ['keeps the move open if its object is being deleted', claimObject(deleting), [], [{ reason: 'NotArrived' }]],
])('with one of two hosts missing, %s', ([, object, steps, result]) => {
  const desired = placed({ bindings: [binding(), { ...binding(), hostId: ids.other }] });
  expect(trace(planCloseMove, desired, { object, canHandOff: true }, { listHosts: [hostObject()] })).toMatchObject({
    lines: ['ask listHosts', ...steps],
    result,
  });
});
