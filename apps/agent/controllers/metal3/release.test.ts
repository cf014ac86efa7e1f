import { describe, expect, it } from 'vitest';
import type { Host } from '#contracts';
import type { HostObject } from '../../kube/schemas.js';
import { binding, host, ids, placed, type PlacedChanges, seenElsewhere } from '../../testing/desired.js';
import { type Changes, deleting, hostObject } from '../../testing/objects.js';
import { trace } from '../../testing/trace.js';
import { COLLIDING, DETACHED, MOVING, NEW, PAUSED } from './host-object.js';
import { type ObservedRelease, planRelease, planReleasing } from './release.js';

describe('releasing one host', () => {
  const seen = (changes: Changes<HostObject> = {}) => ({ own: hostObject(changes), watched: hostObject(changes) });
  const inState = (state: string) => ({ status: { provisioning: { state } } });
  const finalizers = ['baremetalhost.metal3.io'];
  const BLOCK = 'patch host unhealthy=released block-move=';
  const KEEP = `${BLOCK} -detached`;
  const DETACH = `${BLOCK} detached=bmc-collides`;
  const USED = 'report inUse true';
  const KEEP_OFF = `${BLOCK} detached=foreign-host`;
  const detached = (state: string) => ({ status: { operationalStatus: 'detached', provisioning: { state } } });
  const consumed = { spec: { consumerRef: { kind: 'Metal3Machine' } } };
  const REMOVE = ['delete host', 'deleteSecrets'];

  it.for<[string, Partial<ObservedRelease>, string[], string?, Partial<Host>?]>([
    ['no object', {}, ['deleteSecrets']],
    ['no object, in a closed namespace', { isNamespaceClosed: true }, []],
    ['an idle object', seen(inState('available')), [KEEP, ...REMOVE]],
    ['an object that was never unpaused', seen({ annotations: { [PAUSED]: NEW } }), REMOVE],
    ["an object with Metal3's finalizer", seen({ finalizers }), [KEEP, 'delete host'], 'Deleting'],
    ['an object that is being deleted', seen({ finalizers, ...deleting }), ['delete host'], 'Deleting'],
    ['a consumed object', seen({ spec: { consumerRef: { kind: 'Metal3Machine' } } }), [KEEP, USED], 'InUse'],
    ['an object with an image', seen({ spec: { image: { url: 'image' } } }), [KEEP, USED], 'InUse'],
    ['an object with a custom deploy', seen({ spec: { customDeploy: { method: 'install' } } }), [KEEP, USED], 'InUse'],
    ['an object that is about to be cleaned', seen(inState('provisioned')), [KEEP], 'InUse'],
    ['an object that is being cleaned', seen(inState('deprovisioning')), [KEEP], 'InUse'],
    [
      'a provisioned object that somebody detached',
      seen({ ...inState('provisioned'), annotations: { [DETACHED]: '' } }),
      [BLOCK, ...REMOVE],
    ],
    [
      'a provisioned object that a move detached',
      seen({ ...inState('provisioned'), annotations: { [DETACHED]: MOVING } }),
      [KEEP],
      'InUse',
    ],
    ['an object that the watch has not seen', { own: hostObject() }, [], 'InUse'],
    [
      'a version that the watch has not seen',
      { own: hostObject({ resourceVersion: '2' }), watched: hostObject() },
      [],
      'InUse',
    ],
    ["somebody else's object", { other: hostObject({ labels: {} }) }, [], 'ForeignObject'],
    ['an externally provisioned object', seen({ spec: { externallyProvisioned: true } }), [KEEP, USED], 'InUse'],
    ['an object that was externally provisioned', seen(inState('externally provisioned')), [KEEP], 'InUse'],
    ['an object with an error', seen({ status: { operationalStatus: 'error' } }), [KEEP, 'report fault', ...REMOVE]],
    [
      "somebody else's object that the ledger knows",
      { other: hostObject() },
      ['deleteSecrets'],
      undefined,
      seenElsewhere,
    ],
    ['a host that is seen elsewhere', seen(inState('available')), [KEEP_OFF], 'ForeignHost', seenElsewhere],
    ['the same, while it is consumed', seen(consumed), [KEEP_OFF, USED], 'InUse', seenElsewhere],
    ['the same, once it is detached', seen(detached('available')), [KEEP_OFF, ...REMOVE], undefined, seenElsewhere],
    [
      "the same, once it holds up its Machine's deletion",
      seen({ ...consumed, ...detached('provisioned') }),
      [KEEP_OFF, USED, ...REMOVE],
      undefined,
      seenElsewhere,
    ],
    ['a colliding BMC that is still attached', seen(), [DETACH], 'BmcCollides', { bmcCollides: true }],
    [
      'a colliding BMC that is detached',
      seen({ annotations: { [DETACHED]: COLLIDING }, status: { operationalStatus: 'detached' } }),
      [DETACH, ...REMOVE],
      undefined,
      { bmcCollides: true },
    ],
  ])('with %s', ([, observed, expected, obstacle, changes]) => {
    const held = { placed: placed(), binding: binding(), host: host(changes) };
    const { lines, result } = trace(planRelease, held, { isNamespaceClosed: false, ...observed });
    expect([lines, result?.reason]).toEqual([expected, obstacle]);
  });
});

describe('finding the hosts to release', () => {
  const placement = { releasing: [ids.host] };

  it.for<[string, PlacedChanges, boolean, object]>([
    ['none is releasing', {}, true, { problems: [] }],
    ['the namespace has no hand-off', { placement, handOff: false }, true, { letGo: [binding()] }],
    [
      'an agent without hand-off never had it',
      { placement, bindings: [binding(false)] },
      false,
      { letGo: [binding(false)] },
    ],
    ['an agent without hand-off cannot see it', { placement }, false, { problems: [{ reason: 'HandOffDisabled' }] }],
    ['it may have an object', { placement, bindings: [binding(false)] }, true, { release: [[binding(), host()]] }],
  ])('when %s', ([, changes, canHandOff, expected]) => {
    const { result } = trace(planReleasing, placed(changes), canHandOff, { readHostRecords: [[binding(), host()]] });
    expect(result).toMatchObject(expected);
  });

  it('starts again if the ledger no longer gives the record of one', () => {
    const { lines } = trace(planReleasing, placed({ placement }), true, {
      readHostRecords: [],
      lookUpClaim: { placed: [] },
    });
    expect(lines).toEqual(['ask readHostRecords', 'ask lookUpClaim', 'retry later']);
  });
});
