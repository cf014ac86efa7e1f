import { describe, expect, it } from 'vitest';
import type { Host } from '#contracts';
import { BINDING_ID, BLOCK_MOVE, HOST_ID } from '../../kube/names.js';
import type { HostObject } from '../../kube/schemas.js';
import type { Answers, ClaimLookup } from '../../runtime/plan.js';
import { binding, BMC, host, ids, MAC, placed, type PlacedChanges, seenElsewhere } from '../../testing/desired.js';
import { boundLabels, type Changes, deleting, hostObject, secret } from '../../testing/objects.js';
import { trace } from '../../testing/trace.js';
import { findHostObjects } from './find.js';
import { checkHandOff, type ObservedCluster, type ObservedHost, planHandOff } from './hand-off.js';
import { COLLIDING, CONFIRMED, DETACHED, DISOWNED, FOREIGN, MOVING, NEW, PAUSED, UNHEALTHY } from './host-object.js';
import { CREDENTIALS_VERSION } from './secrets.js';

interface Row {
  handedOff: boolean;
  host?: Partial<Host>;
  observed?: ObservedHost;
  answers?: Answers;
  lines: string[];
  obstacle?: string;
}

const lookup = (changes: PlacedChanges): ClaimLookup => ({ claim: placed(changes).desired, placed: [] });
const fresh = hostObject({ annotations: { [PAUSED]: NEW } });
const confirmed = hostObject({ annotations: { [PAUSED]: CONFIRMED } });
const active = (changes: Changes<HostObject> = {}): ObservedHost => ({
  own: hostObject({ ...changes, annotations: { [CREDENTIALS_VERSION]: '0', ...changes.annotations } }),
});
const rotated = { bmc: { ...BMC, credentialsVersion: 2 } };
const usual: Answers = {
  readOriginalSecrets: [secret(BMC.credentialsName)],
  createHost: fresh,
  lookUpClaim: lookup({ bindings: [binding(false)] }),
  readSecretCopies: [],
  lookUpClaimAgain: lookup({}),
};

const CONFIRM = ['ask readSecretCopies', 'create secret n1-bmc', 'patch host paused=confirmed credentials-version=0'];
const RECORD = ['report handedOff', 'ask lookUpClaimAgain'];
const UNPAUSE = 'patch host -paused';
const UPDATE = 'patch host -copied-labels -detached';
const DETACH = 'patch host -copied-labels detached=bmc-collides unhealthy=bmc-collides';
const KEEP_OFF = 'patch host -copied-labels detached=foreign-host unhealthy=foreign-host';
const REMEDIATED = { 'capm3.metal3.io/unhealthy': 'capm3/UnhealthyNode' };
const consumed = { consumerRef: { kind: 'Metal3Machine', name: 'm' } };
const adoptedAt = (address: string): ObservedHost => ({ own: hostObject({ labels: {}, spec: { bmc: { address } } }) });

const lateLookups: Record<string, ClaimLookup> = {
  'the host was handed off before': lookup({}),
  'the claim is unknown': { placed: [] },
  'the claim has ended': lookup({ bindings: [binding(false)], placement: { intent: 'release' } }),
  'the claim has moved': lookup({ bindings: [binding(false)], placement: { namespace: 'elsewhere' } }),
  'the host is releasing': lookup({ bindings: [binding(false)], placement: { releasing: [ids.host] } }),
  'the host was bound anew': lookup({ bindings: [{ ...binding(false), bindingId: ids.other }] }),
};

const rows: Record<string, Row> = {
  'unpauses a new object last, once the ledger shows the hand-off': {
    handedOff: false,
    lines: ['ask readOriginalSecrets', 'ask createHost', 'ask lookUpClaim', ...CONFIRM, ...RECORD, UNPAUSE],
  },
  'goes on from a new object': {
    handedOff: false,
    observed: { own: fresh },
    lines: ['ask lookUpClaim', 'ask readOriginalSecrets', ...CONFIRM, ...RECORD, UNPAUSE],
  },
  'goes on from a confirmed object': { handedOff: true, observed: { own: confirmed }, lines: [...RECORD, UNPAUSE] },
  'leaves the object paused if the ledger did not record the hand-off': {
    handedOff: false,
    observed: { own: confirmed },
    answers: { lookUpClaimAgain: lookup({ bindings: [binding(false)] }) },
    lines: RECORD,
  },
  ...Object.fromEntries(
    Object.entries(lateLookups).map(([when, lookUpClaim]) => [
      `deletes a new object if ${when}`,
      {
        handedOff: false,
        observed: { own: fresh },
        answers: { lookUpClaim },
        lines: ['ask lookUpClaim', 'delete host'],
      },
    ]),
  ),
  'never makes a second object for a binding': { handedOff: true, lines: [], obstacle: 'HostMissing' },
  'leaves an object that is being deleted': {
    handedOff: true,
    observed: active(deleting),
    lines: [],
    obstacle: 'HostMissing',
  },
  'creates nothing beside another object for the machine': {
    handedOff: false,
    observed: { other: hostObject({ name: 'theirs' }) },
    lines: [],
    obstacle: 'ForeignObject',
  },
  "creates nothing if the host's name is taken": {
    handedOff: false,
    observed: { sameName: hostObject() },
    lines: [],
    obstacle: 'ForeignObject',
  },
  'creates nothing without the BMC Secret': {
    handedOff: false,
    answers: { readOriginalSecrets: [] },
    lines: ['ask readOriginalSecrets'],
    obstacle: 'SecretMissing',
  },
  "hands off no Secret that is not a BMC's, such as the agent's own": {
    handedOff: false,
    answers: { readOriginalSecrets: [{ ...secret(BMC.credentialsName), data: { 'config.json': 'e30=' } }] },
    lines: ['ask readOriginalSecrets'],
    obstacle: 'SecretMissing',
  },
  'creates nothing with an old password': {
    handedOff: false,
    host: rotated,
    lines: ['ask readOriginalSecrets'],
    obstacle: 'SecretOutdated',
  },
  "does not overwrite somebody else's Secret": {
    handedOff: false,
    observed: { own: fresh },
    answers: { readSecretCopies: [secret('n1-bmc')] },
    lines: ['ask lookUpClaim', 'ask readOriginalSecrets', 'ask readSecretCopies'],
    obstacle: 'ForeignObject',
  },
  'does not unpause a host whose BMC collides': {
    handedOff: false,
    host: { bmcCollides: true },
    observed: { own: confirmed },
    lines: [],
    obstacle: 'BmcCollides',
  },
  'asks nothing about a host that is up to date': { handedOff: true, observed: active(), lines: [UPDATE] },
  'reports a host that has come into use': {
    handedOff: true,
    observed: active({ spec: { consumerRef: { kind: 'Metal3Machine', name: 'm' } } }),
    lines: [UPDATE, 'report inUse true'],
  },
  'does not count a Cluster as a use': {
    handedOff: true,
    observed: active({ spec: { consumerRef: { kind: 'Cluster', name: 'prod' } } }),
    lines: [UPDATE],
  },
  'copies a new password before it notes the version': {
    handedOff: true,
    host: rotated,
    observed: active(),
    answers: {
      readOriginalSecrets: [secret(BMC.credentialsName, { annotations: { [CREDENTIALS_VERSION]: '2' } })],
      readSecretCopies: [secret('n1-bmc', { labels: boundLabels })],
    },
    lines: [
      UPDATE,
      'ask readOriginalSecrets',
      'ask readSecretCopies',
      'replace secret n1-bmc',
      'patch host credentials-version=2',
    ],
  },
  'gives an adopted object no Secrets': {
    handedOff: true,
    host: rotated,
    observed: { own: hostObject({ labels: {} }) },
    lines: ['patch host -detached'],
  },
  'detaches a host whose BMC collides': {
    handedOff: true,
    host: { bmcCollides: true },
    observed: active(),
    lines: [DETACH],
    obstacle: 'BmcCollides',
  },
  'keeps it detached while the object has the old address': {
    handedOff: true,
    host: { bmc: { ...BMC, address: 'ipmi://192.0.2.11' } },
    observed: active({ annotations: { [DETACHED]: COLLIDING } }),
    lines: [DETACH],
    obstacle: 'HostChanged',
  },
  'says that the boot MAC has changed': {
    handedOff: true,
    host: { bootMACAddress: '02:00:00:00:00:02' },
    observed: active(),
    lines: [UPDATE],
    obstacle: 'HostChanged',
  },
  'says that the BMC of an adopted object has changed': {
    handedOff: true,
    observed: adoptedAt('ipmi://192.0.2.99'),
    lines: ['patch host -detached'],
    obstacle: 'HostChanged',
  },
  ...Object.fromEntries(
    ['192.0.2.10:623', 'redfish://192.0.2.10/', 'ipmi://BMC.test'].map((address) => [
      `takes ${address} in an adopted object for the same BMC`,
      {
        handedOff: true,
        host: { bmc: { ...BMC, aliases: ['bmc.test'] } },
        observed: adoptedAt(address),
        lines: ['patch host -detached'],
      },
    ]),
  ),
  'creates nothing for a host that is seen elsewhere': {
    handedOff: false,
    host: seenElsewhere,
    lines: [],
    obstacle: 'ForeignHost',
  },
  'does not unpause a host that is seen elsewhere': {
    handedOff: true,
    host: seenElsewhere,
    observed: { own: confirmed },
    lines: [],
    obstacle: 'ForeignHost',
  },
  'does not unpause a host whose record has just changed': {
    handedOff: true,
    observed: { own: confirmed },
    answers: { lookUpClaimAgain: lookup({ bindings: [{ ...binding(), hostVersion: 2 }] }) },
    lines: RECORD,
  },
  'keeps Metal3 and the provider off an idle host that is seen elsewhere': {
    handedOff: true,
    host: seenElsewhere,
    observed: active(),
    lines: [KEEP_OFF],
    obstacle: 'ForeignHost',
  },
  'keeps it detached though the provider has taken it since': {
    handedOff: true,
    host: seenElsewhere,
    observed: active({ spec: consumed, annotations: { [DETACHED]: FOREIGN } }),
    lines: [KEEP_OFF, 'report inUse true'],
    obstacle: 'ForeignHost',
  },
  'leaves its holder a running host that is seen elsewhere': {
    handedOff: true,
    host: seenElsewhere,
    observed: active({ spec: consumed }),
    lines: [UPDATE, 'report inUse true'],
  },
  'lifts its marks when the block ends': {
    handedOff: true,
    observed: active({ annotations: { [DETACHED]: FOREIGN, 'capm3.metal3.io/unhealthy': FOREIGN } }),
    lines: [`${UPDATE} -unhealthy`],
  },
  "reports remediation's mark as a fault, and leaves it": {
    handedOff: true,
    observed: active({ annotations: REMEDIATED, status: {} }),
    lines: [UPDATE, 'report fault'],
  },
  'reports an error as a fault': {
    handedOff: true,
    observed: active({ status: { operationalStatus: 'error', errorType: 'inspection error' } }),
    lines: [UPDATE, 'report fault'],
  },
  "does without the network data of an imported host's last Machine": {
    handedOff: false,
    host: { metal3: { networkDataName: 'prod-x7k2p-networkdata' } },
    lines: ['ask readOriginalSecrets', 'ask createHost', 'ask lookUpClaim', ...CONFIRM, ...RECORD, UNPAUSE],
  },
  "waits for the host's own network data": {
    handedOff: false,
    host: { metal3: { networkDataName: 'n1-networkdata' } },
    lines: ['ask readOriginalSecrets'],
    obstacle: 'SecretMissing',
  },
  'undoes its own parking': {
    handedOff: true,
    observed: active({ annotations: { [PAUSED]: MOVING, [DETACHED]: MOVING } }),
    lines: ['patch host -copied-labels -paused -detached'],
  },
  "leaves somebody else's pause and detachment": {
    handedOff: true,
    observed: active({ annotations: { [PAUSED]: 'theirs', [DETACHED]: '' } }),
    lines: ['patch host -copied-labels'],
  },
  'undoes the end of a lease that was then renewed': {
    handedOff: true,
    observed: active({ annotations: { ...UNHEALTHY, [BLOCK_MOVE]: '' } }),
    lines: ['patch host -copied-labels -unhealthy -block-move -detached'],
  },
  'undoes the end of an earlier binding': {
    handedOff: true,
    observed: active({
      labels: { [BINDING_ID]: ids.other },
      annotations: { ...UNHEALTHY, [BLOCK_MOVE]: '', [DETACHED]: DISOWNED },
    }),
    lines: ['patch host -unhealthy -block-move -detached'],
  },
};

describe('handing off one host', () => {
  it.for(Object.entries(rows))('%s', ([, row]) => {
    const held = { placed: placed(), binding: binding(row.handedOff), host: host(row.host) };
    const { lines, result } = trace(planHandOff, held, row.observed ?? {}, { ...usual, ...row.answers });
    expect([lines, result?.reason]).toEqual([row.lines, row.obstacle]);
  });

  it('creates the object paused and powered off', () => {
    const { requests } = trace(planHandOff, { placed: placed(), binding: binding(false), host: host() }, {}, usual);
    expect(requests[1]).toMatchObject({
      object: {
        metadata: { name: 'n1', labels: boundLabels, annotations: { [PAUSED]: NEW } },
        spec: { online: false, bootMACAddress: MAC, bmc: { address: BMC.address, credentialsName: 'n1-bmc' } },
      },
    });
  });
});

it.for<[string, PlacedChanges, Partial<ObservedCluster>, 'proceed' | string[]]>([
  ['a bound claim', {}, {}, 'proceed'],
  ['a namespace without hand-off', { handOff: false }, {}, []],
  ['a claim that is still arriving', { placement: { intent: 'arrive' } }, {}, []],
  ['a closed namespace', {}, { isNamespaceClosed: true }, []],
  ['an agent without hand-off', {}, { canHandOff: false }, ['HandOffDisabled']],
  ['a cluster without Metal3', {}, { hasMetal3: false }, ['Metal3Missing']],
])('checks whether to hand off for %s', ([, changes, observed, expected]) => {
  const checked = checkHandOff(placed(changes), {
    canHandOff: true,
    hasMetal3: true,
    isNamespaceClosed: false,
    ...observed,
  });
  expect(checked === 'proceed' ? checked : checked.map(({ reason }) => reason)).toEqual(expected);
});

it.for<[string, boolean, Changes<HostObject>, string[], boolean?]>([
  ['without labels, under another name', true, { labels: {}, name: 'theirs' }, ['other']],
  ['without labels, under another name, of an adopted claim', true, { labels: {}, name: 'theirs' }, ['own'], true],
  ["with the binding's labels", false, {}, ['own']],
  ['without labels, after the hand-off', true, { labels: {} }, ['own']],
  ['without labels, before the hand-off', false, { labels: {} }, ['other']],
  ['labelled for another host', true, { labels: { [HOST_ID]: ids.other } }, ['other']],
  ['never unpaused, of another binding', true, { labels: {}, annotations: { [PAUSED]: NEW } }, ['other']],
  ['for another machine', true, { labels: {}, spec: { bootMACAddress: '02:00:00:00:00:02', bmc: {} } }, []],
])('classifies an object %s', ([, handedOff, changes, expected, adopted = false]) => {
  expect(Object.keys(findHostObjects([hostObject(changes)], { adopted })(binding(handedOff), host()))).toEqual(
    expected,
  );
});
