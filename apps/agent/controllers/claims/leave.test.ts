import { expect, it } from 'vitest';
import { condition } from '../../kube/conditions.js';
import type { ClaimObject } from '../../kube/schemas.js';
import type { Placed } from '../../ledger/desired.js';
import { owned, placed } from '../../testing/desired.js';
import { claimObject, deleting } from '../../testing/objects.js';
import { trace } from '../../testing/trace.js';
import { planLeave } from './leave.js';

const placement = { intent: 'release' } as const;
const object = claimObject();
const problems = [condition('StillInUse', true, 'InUse')];
const SHOW = 'replaceStatus claim Accepted';
const GONE = ['report gone', 'forgetPlacement'];

it.for<[string, Placed, ClaimObject | undefined, ClaimObject | undefined, string[]]>([
  ['no object', placed({ placement }), undefined, undefined, []],
  ['a mirror', placed({ placement }), object, undefined, ['patch claim -finalizer', 'delete claim', 'ask rereadClaim']],
  ['an owner', owned({ placement }), object, object, ['patch claim -block-move -finalizer', 'ask rereadClaim', SHOW]],
  [
    'a deleted owner',
    owned({ placement }),
    claimObject(deleting),
    undefined,
    ['patch claim -finalizer', 'ask rereadClaim'],
  ],
  [
    'an owner whose name is reused',
    owned({ placement }),
    claimObject(deleting),
    claimObject({ uid: 'new' }),
    ['patch claim -finalizer', 'ask rereadClaim'],
  ],
])('tells the ledger last that a claim with %s is gone', ([, desired, before, after, lines]) => {
  expect(trace(planLeave, desired, { object: before, problems: [] }, { rereadClaim: { object: after } })).toMatchObject(
    {
      lines: [...lines, ...GONE],
      result: 'done',
    },
  );
});

it.for<[string, Placed, string[]]>([
  ['a new problem', owned({ placement }), [SHOW, 'report conditions']],
  ['a problem that the ledger knows', owned({ placement: { ...placement, conditions: problems } }), [SHOW]],
])('keeps the object and its finalizer while there is %s', ([, desired, lines]) => {
  expect(trace(planLeave, desired, { object, problems })).toMatchObject({ lines, result: 'waiting' });
});
