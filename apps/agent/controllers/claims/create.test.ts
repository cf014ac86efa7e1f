import { expect, it } from 'vitest';
import { CLAIM_ID, CLUSTER_PAUSED, MANAGED, MOVE } from '../../kube/names.js';
import type { Placed } from '../../ledger/desired.js';
import { desiredClass, ids, owned, placed } from '../../testing/desired.js';
import { claimObject, classObject, cluster } from '../../testing/objects.js';
import { trace } from '../../testing/trace.js';
import { type ObservedPlace, planCreate } from './create.js';

const free: ObservedPlace = { isNameTaken: false, namespace: 'open', clusters: [], classes: [] };
const arriving = placed({ placement: { intent: 'arrive' } });
const missingClass = { wanted: desiredClass(), object: undefined, isNamespaceClosed: false };
const problem = (reason: string) => ({ problem: { type: 'Mirrored', status: 'False', reason } });

it.for<[string, Placed, Partial<ObservedPlace>, unknown]>([
  ['the name is taken', placed(), { isNameTaken: true }, problem('ForeignObject')],
  ['its owner is gone', owned(), {}, problem('ObjectMissing')],
  ['the namespace is closed', placed(), { namespace: 'closed' }, problem('NamespaceMissing')],
  ['the namespace is about to be made', placed(), { namespace: 'coming' }, 'waiting'],
  ['its class has not arrived', arriving, { classes: [missingClass] }, 'waiting'],
  [
    'another class is in the way',
    arriving,
    { classes: [{ ...missingClass, object: classObject() }] },
    problem('ForeignObject'),
  ],
])('creates nothing when %s', ([, desired, observed, result]) => {
  expect(trace(planCreate, desired, { ...free, ...observed })).toMatchObject({ lines: [], result });
});

it.for<[string, Placed, Partial<ObservedPlace>, object]>([
  ['a mirror', placed(), {}, { name: 'web', labels: { [CLAIM_ID]: ids.claim, ...MANAGED, [MOVE]: undefined } }],
  ['a mirror that clusterctl will find', placed(), { clusters: [cluster(false)] }, { labels: { [MOVE]: '' } }],
  [
    'the paused owner that a move brings',
    owned({ pausedByCluster: true, placement: { intent: 'arrive' } }),
    {},
    { annotations: { [CLUSTER_PAUSED]: '' } },
  ],
])('creates %s', ([, desired, observed, metadata]) => {
  const createClaim = { object: claimObject() };
  expect(trace(planCreate, desired, { ...free, ...observed }, { createClaim })).toMatchObject({
    requests: [{ object: { metadata, spec: { count: 1, pool: 'default' } } }],
    result: createClaim,
  });
});

it('says that the API server refused the object', () => {
  expect(trace(planCreate, placed(), free, { createClaim: { refusal: 'quota' } }).result).toMatchObject(
    problem('WriteRefused'),
  );
});
