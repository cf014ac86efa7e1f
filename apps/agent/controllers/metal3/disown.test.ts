import { expect, it } from 'vitest';
import { BLOCK_MOVE, MANAGED, MANAGED_BY } from '../../kube/names.js';
import type { Answers } from '../../runtime/plan.js';
import { binding, host, placed, refusal } from '../../testing/desired.js';
import { boundLabels, hostObject, secret } from '../../testing/objects.js';
import { trace } from '../../testing/trace.js';
import { planDisown } from './disown.js';
import { COLLIDING, DETACHED, MOVING, NEW, PAUSED } from './host-object.js';
import { CREDENTIALS_VERSION } from './secrets.js';

const labels = { ...boundLabels, ...MANAGED, rack: 'r1' };
const usual: Answers = {
  listHosts: [hostObject({ labels, annotations: { [CREDENTIALS_VERSION]: '0', [BLOCK_MOVE]: '' } })],
  readHostRecords: [[binding(), host()]],
  listSecrets: [],
  report: {},
};
const READ = ['ask listHosts', 'ask readHostRecords', 'ask listSecrets'];
const UNMARK = 'patch host -credentials-version -finalizer';
const TELL = 'ask report disowned';
const annotated = (annotations) => ({ listHosts: [hostObject({ annotations })] });

it.for<[string, Answers, string[], string?]>([
  ['reports last', { listSecrets: [secret('n1-bmc', { labels })] }, ['replace secret n1-bmc', UNMARK, TELL]],
  ['leaves a new object paused', annotated({ [PAUSED]: NEW }), ['patch host paused= -finalizer', TELL]],
  ['leaves a colliding one detached', annotated({ [DETACHED]: COLLIDING }), ['patch host detached= -finalizer', TELL]],
  ['undoes a parking', annotated({ [DETACHED]: MOVING }), ['patch host -detached -finalizer', TELL]],
  [
    "leaves another machine's object",
    { listHosts: [hostObject({ labels: {}, spec: { bootMACAddress: '', bmc: {} } })] },
    [TELL],
  ],
  [
    "changes nothing while the claim's object owns a host",
    { listHosts: [hostObject({ ownerReferences: [{ apiVersion: 'hostledger.io/v1alpha1' }] })] },
    [],
    'OwnerReference',
  ],
  ["shows the ledger's refusal", { report: { refusal } }, [UNMARK, TELL], refusal.code],
])('disowning %s', ([, answers, expected, problem]) => {
  const { lines, result } = trace(planDisown, placed(), true, { ...usual, ...answers });
  expect([lines, result?.[0]?.reason]).toEqual([[...READ, ...expected], problem]);
});

it('removes only our own labels', () => {
  const listHosts = [hostObject({ labels: { ...labels, [MANAGED_BY]: 'Helm' } })];
  const [step] = trace(planDisown, placed(), true, { ...usual, listHosts }).steps;
  expect(step?.do === 'patchMetadata' && Object.keys(step.patch.labels ?? {})).toEqual(Object.keys(boundLabels));
});

it('does not report objects that an agent without hand-off cannot see', () => {
  expect(trace(planDisown, placed(), false)).toMatchObject({ lines: [], result: [{ reason: 'HandOffDisabled' }] });
  expect(trace(planDisown, placed({ bindings: [binding(false)] }), false, usual).lines).toEqual([TELL]);
});
