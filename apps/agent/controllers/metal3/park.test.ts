import { expect, it } from 'vitest';
import { kinds } from '../../kube/kinds.js';
import { CLUSTERCTL, MOVE_HIERARCHY } from '../../kube/names.js';
import type { HostObject } from '../../kube/schemas.js';
import type { Answers } from '../../runtime/plan.js';
import { binding, host, placed } from '../../testing/desired.js';
import { type Changes, hostObject, kubeObject } from '../../testing/objects.js';
import { trace } from '../../testing/trace.js';
import { DETACHED, MOVING, NEW, PAUSED, SAVED_STATUS } from './host-object.js';
import { planPark, planParking } from './park.js';

const spec = { consumerRef: { kind: 'Metal3Machine' } };
const status = { operationalStatus: 'detached' };
const saved = { [PAUSED]: MOVING, [SAVED_STATUS]: '{}' };

it.for<[string, Changes<HostObject>, string[], string?]>([
  ['waits for the provider to pause its own host', { spec }, [], 'Consumed'],
  ['accepts a host that the provider has paused', { spec, annotations: saved }, []],
  ['detaches first', {}, ['patch host detached=moving'], 'Attached'],
  [
    "keeps somebody else's reason to detach",
    { annotations: { [DETACHED]: 'theirs' } },
    ['patch host detached=theirs'],
    'Attached',
  ],
  [
    'then pauses and saves the status',
    { status, annotations: { [DETACHED]: MOVING } },
    [`patch host paused=moving status=${JSON.stringify(status)} -block-move`],
  ],
  [
    "only lifts the provider's block from a parked host",
    { status, annotations: { [DETACHED]: MOVING, ...saved } },
    ['patch host -block-move'],
  ],
])('parking %s', ([, changes, expected, obstacle]) => {
  const { lines, result } = trace(planPark, hostObject(changes), undefined);
  expect([lines, result?.reason]).toEqual([expected, obstacle]);
});

const crd = (labels: Record<string, string>) => kubeObject(kinds.crd, 'baremetalhosts.metal3.io', { labels });
const usual: Answers = {
  readCrds: [crd({ [CLUSTERCTL]: '', [MOVE_HIERARCHY]: '' })],
  listHosts: [hostObject()],
  readHostRecords: [[binding(), host()]],
};

it.for<[string, boolean, Answers, object]>([
  ['an active object', true, {}, { park: [{ hostName: 'n1', object: hostObject() }] }],
  [
    'an object that was never unpaused',
    true,
    { listHosts: [hostObject({ annotations: { [PAUSED]: NEW } })] },
    { park: [] },
  ],
  ['an agent without hand-off', false, {}, { obstacles: ["hand-off is off in this cluster's agent"] }],
  [
    'a CRD that clusterctl would skip',
    true,
    { readCrds: [crd({ [CLUSTERCTL]: '' })] },
    { obstacles: [`CRD baremetalhosts.metal3.io lacks the label ${MOVE_HIERARCHY}`] },
  ],
])('finds what to park, given %s', ([, canHandOff, answers, expected]) => {
  expect(trace(planParking, placed(), canHandOff, { ...usual, ...answers }).result).toEqual(expected);
});
