import { describe, expect, it } from 'vitest';
import type { HostObject } from '../../kube/schemas.js';
import type { ClaimLookup } from '../../runtime/plan.js';
import { binding, placed, type PlacedChanges } from '../../testing/desired.js';
import { type Changes, deleting, hostObject } from '../../testing/objects.js';
import { trace } from '../../testing/trace.js';
import { CONFIRMED, MOVING, NEW, PAUSED } from './host-object.js';
import { planLeftBehind, planSweep } from './sweep.js';

const paused = (value: string) => ({ annotations: { [PAUSED]: value } });

describe('sweeping', () => {
  const ended: ClaimLookup = { claim: placed({ bindings: [] }).desired, placed: [] };
  const elsewhere: ClaimLookup = { claim: placed().desired, placed: [] };
  const detached = { status: { operationalStatus: 'detached' } };
  const DISOWN = 'patch host unhealthy=released detached=disowned';

  it.for<[string, Changes<HostObject>, ClaimLookup, string[]]>([
    ['keeps the object of an unknown claim', paused(NEW), { placed: [] }, []],
    ['keeps an object whose claim has just come', paused(NEW), { ...elsewhere, placed: [placed()] }, []],
    [
      'keeps an object that clusterctl may have brought',
      paused(NEW),
      { claim: placed({ openForMove: true }).desired, placed: [] },
      [],
    ],
    ['keeps a confirmed object whose claim is elsewhere', paused(CONFIRMED), elsewhere, []],
    ['deletes a new object whose claim is elsewhere', paused(NEW), elsewhere, ['delete host']],
    ['deletes a leftover that was never unpaused', paused(CONFIRMED), ended, ['delete host']],
    ['detaches any other leftover first', {}, ended, [DISOWN]],
    [
      'unpauses a parked leftover, so that it detaches',
      paused(MOVING),
      ended,
      ['patch host unhealthy=released -paused detached=disowned'],
    ],
    ['deletes a leftover once it is detached', detached, ended, [DISOWN, 'delete host']],
    ['keeps a detached leftover that is in use', { ...detached, spec: { image: { url: 'image' } } }, ended, [DISOWN]],
    [
      "deletes a detached leftover that holds up its Machine's deletion",
      {
        spec: { consumerRef: { kind: 'Metal3Machine' } },
        status: { ...detached.status, provisioning: { state: 'provisioned' } },
      },
      ended,
      [DISOWN, 'delete host'],
    ],
    [
      'only unmarks an object of a disowned claim',
      detached,
      { claim: placed({ bindings: [], claim: { endCause: 'Disowned' } }).desired, placed: [] },
      ['patch host -finalizer'],
    ],
    ['keeps a detached leftover that somebody paused', { ...detached, ...paused('theirs') }, ended, [DISOWN]],
  ])('%s', ([, changes, lookUpClaim, steps]) => {
    expect(trace(planSweep, undefined, hostObject(changes), { lookUpClaim }).lines).toEqual([
      'ask lookUpClaim',
      ...steps,
    ]);
  });

  it.for([
    ['that its claim holds', placed().desired, hostObject()],
    ['that is being deleted', undefined, hostObject(deleting)],
    ['that names no claim', undefined, hostObject({ labels: {} })],
  ] as const)('asks nothing about an object %s', ([, cached, object]) => {
    expect(trace(planSweep, cached, object).lines).toEqual([]);
  });
});

it.for<[string, PlacedChanges, boolean, HostObject[], string[], string[]]>([
  ['nothing was handed off', { bindings: [binding(false)] }, true, [], [], []],
  ['the agent cannot look', {}, false, [], [], ['HandOffDisabled']],
  ['no object is left', {}, true, [], ['ask listHosts'], []],
  ['its object is left', {}, true, [hostObject()], ['ask listHosts'], ['LeftBehind']],
  [
    'an object without labels names its machine',
    {},
    true,
    [hostObject({ labels: {} })],
    ['ask listHosts'],
    ['LeftBehind'],
  ],
  ['a new object is left', {}, true, [hostObject(paused(NEW))], ['ask listHosts', 'delete host'], ['LeftBehind']],
])('checks a claim that moved away, when %s', ([, changes, canHandOff, listHosts, expected, reasons]) => {
  const { lines, result } = trace(planLeftBehind, placed(changes), canHandOff, { listHosts });
  expect([lines, result?.map(({ reason }) => reason)]).toEqual([expected, reasons]);
});
