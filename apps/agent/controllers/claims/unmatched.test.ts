import { expect, it } from 'vitest';
import { CLAIM_ID, MOVE } from '../../kube/names.js';
import type { ClaimObject } from '../../kube/schemas.js';
import type { DesiredAt, Placed } from '../../ledger/desired.js';
import type { Answers } from '../../runtime/plan.js';
import type { Outcome } from '../../runtime/queue.js';
import { desiredAt, ids, owned, placed, refusal } from '../../testing/desired.js';
import { type Changes, claimObject, deleting, finalized, writtenByAgent } from '../../testing/objects.js';
import { trace } from '../../testing/trace.js';
import { planUnmatched } from './unmatched.js';

interface Row {
  desired?: Partial<DesiredAt>;
  object?: Changes<ClaimObject>;
  answers?: Answers;
  lines: string[];
  result?: Outcome;
}

const known = ({ desired }: Placed): Answers => ({ lookUpClaim: { claim: desired, placed: [] } });
const shown = { status: { claimId: ids.claim } };
const copy = { labels: { [CLAIM_ID]: ids.claim, [MOVE]: '' } };
const adopted = placed({ adopted: true, claim: { id: ids.other } });
const replaced = owned({ placement: { objectUid: 'earlier' } });
const usual: Answers = {
  rereadClusters: [],
  rereadDesired: desiredAt(),
  lookUpClaim: { placed: [] },
  applyClaim: { claim: owned().desired },
  adoptClaim: { claim: owned().desired },
};

const APPLY = ['ask rereadClusters', 'ask applyClaim'];
const LOOK_UP = ['ask lookUpClaim', 'ask rereadDesired'];
const REMOVE = ['patch claim -finalizer', 'delete claim'];
const SHOW = 'replaceStatus claim Accepted';
const REFUSE = ['replaceStatus claim FailedPrecondition', 'emitEvent FailedPrecondition'];

const rows: Record<string, Row> = {
  'adds the finalizer before it asks for a new claim': { lines: ['patch claim +finalizer', ...APPLY] },
  "adds no finalizer outside a tenant's namespace": {
    desired: { isTenantNamespace: false },
    answers: { applyClaim: { refusal } },
    lines: [...APPLY, ...REFUSE],
    result: 'waiting',
  },
  'shows a claim that was released by force at once': {
    answers: { applyClaim: { claim: owned({ placements: [] }).desired } },
    lines: ['patch claim +finalizer', ...APPLY, SHOW],
  },
  'never claims again for the owner of a released claim': {
    object: { status: { ...shown.status, phase: 'Released', managedBy: 'object' } },
    lines: [],
  },
  'lets an object with no claim be deleted, after a fresh read': {
    object: { ...deleting, ...finalized },
    lines: ['catchUp', 'ask rereadDesired', 'patch claim -finalizer'],
  },
  'keeps the finalizer if the fresh read shows a claim': {
    object: { ...deleting, ...finalized },
    answers: { rereadDesired: desiredAt({ placed: [owned()] }) },
    lines: ['catchUp', 'ask rereadDesired'],
  },
  'stops if the lookup finds that the object has a claim': {
    object: shown,
    answers: { ...known(placed()), rereadDesired: desiredAt({ placed: [placed()] }) },
    lines: LOOK_UP,
  },
  'removes the mirror of an ended claim': {
    object: shown,
    answers: known(placed({ claim: { phase: 'Released', endCause: 'Released' } })),
    lines: [...LOOK_UP, ...REMOVE],
  },
  "removes a superseded agent's late mirror": {
    object: { ...writtenByAgent, labels: { [CLAIM_ID]: ids.claim } },
    answers: known(placed()),
    lines: [...LOOK_UP, ...REMOVE],
  },
  'removes the former owner of a claim that has moved': {
    object: shown,
    answers: known(owned()),
    lines: [...LOOK_UP, ...REMOVE],
  },
  'keeps the owner of an ended claim, to show the end': {
    object: shown,
    answers: known(owned({ claim: { phase: 'Releasing', endCause: 'LeaseExpired' } })),
    lines: [...LOOK_UP, 'patch claim -block-move -finalizer', SHOW],
    result: 'waiting',
  },
  'keeps the object of a claim that the ledger has lost': {
    object: shown,
    lines: [...LOOK_UP, ...REFUSE],
    result: 'waiting',
  },
  "links a lost claim's mirror to the claim that was adopted in its place": {
    desired: { placed: [adopted] },
    object: shown,
    lines: [...LOOK_UP, 'patch claim', SHOW],
  },
  'asks the ledger to adopt a copy that clusterctl made': {
    object: { ...writtenByAgent, ...copy },
    answers: known(placed({ openForMove: true })),
    lines: [...LOOK_UP, 'ask adoptClaim'],
  },
  'makes no new claim for a copy that is refused': {
    object: copy,
    answers: { adoptClaim: { refusal } },
    lines: [...LOOK_UP, 'ask adoptClaim', ...REFUSE],
    result: 'waiting',
  },
};

it.for(Object.entries(rows))('%s', ([, { desired, object, answers, lines, result = 'done' }]) => {
  expect(trace(planUnmatched, desiredAt(desired), claimObject(object), { ...usual, ...answers })).toMatchObject({
    lines,
    result,
  });
});

it.for<[string, Placed, Changes<ClaimObject>, string | undefined]>([
  ['a claim whose owner is gone', replaced, {}, ids.claim],
  ["an adopted claim, as the lost claim's owner", adopted, { ...shown, ...finalized }, ids.other],
  ['no claim that was made through the API', placed(), {}, undefined],
  ['no claim that is open for a move', owned({ openForMove: true, placement: replaced.placement }), {}, undefined],
])('an object with its name takes over %s', ([, live, object, claimId]) => {
  const request = trace(planUnmatched, desiredAt({ placed: [live] }), claimObject(object), usual).requests.at(-1);
  const sent = request?.ask === 'applyClaim' && [request.input.claimId, request.input.takeOver];
  expect(sent).toEqual(claimId ? [claimId, true] : [undefined, undefined]);
});
