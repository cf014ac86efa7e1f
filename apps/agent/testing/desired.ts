import type { Claim, DesiredBinding, DesiredClaim, DesiredClass, DesiredPlacement, ErrorBody, Host } from '#contracts';
import type { DesiredAt, Placed } from '../ledger/desired.js';

export const idOf = (number: number): string => `00000000-0000-4000-8000-${String(number).padStart(12, '0')}`;
export const ids = { claim: idOf(1), host: idOf(2), binding: idOf(3), class: idOf(4), move: idOf(5), other: idOf(9) };
export const NAMESPACE = 'team';
export const TIME = '2026-01-01T00:00:00.000Z';
export const MAC = '02:00:00:00:00:01';
export const BMC = { address: 'ipmi://192.0.2.10', credentialsName: 'n1-credentials' };

export const refusal: ErrorBody = { code: 'FailedPrecondition', message: 'refused', details: {} };

export const binding = (handedOff = true): DesiredBinding => ({
  hostId: ids.host,
  bindingId: ids.binding,
  hostVersion: 1,
  handedOff,
});

export const host = (changes: Partial<Host> = {}): Host => ({
  ...{ id: ids.host, version: 1, createdAt: TIME, name: 'n1', pool: 'default', labels: {} },
  ...{ state: 'Bound', since: TIME, bindingId: ids.binding, bootMACAddress: MAC, bmc: BMC, blocks: [] },
  ...changes,
});

/** What a host has while a BareMetalHost that the ledger did not place names its machine. */
export const seenElsewhere: Partial<Host> = {
  blocks: [{ id: ids.other, cause: 'ForeignHost', reason: 'seen elsewhere', since: TIME }],
};

export type PlacedChanges = Partial<Omit<DesiredClaim, 'claim'>> & {
  claim?: Partial<Claim>;
  placement?: Partial<DesiredPlacement>;
};

/** The claim `web`, made through the API. It lives in this cluster, and its one host `n1` has been handed off. */
export function placed({ claim, placement: changes, ...rest }: PlacedChanges = {}): Placed {
  const placement: DesiredPlacement = {
    namespace: NAMESPACE,
    intent: 'show',
    releasing: [],
    conditions: [],
    ...changes,
  };
  const desired: DesiredClaim = {
    claim: {
      ...{ id: ids.claim, version: 1, createdAt: TIME, name: 'web', tenant: 'team', pool: 'default' },
      ...{ count: 1, priority: 0, managedBy: 'api', phase: 'Bound', conditions: [] },
      hosts: [{ id: ids.host, name: 'n1', bootMACAddress: MAC }],
      ...claim,
    },
    ...{ position: 1, placements: [placement], handOff: true, bindings: [binding()] },
    ...{ adopted: false, pausedByCluster: false, openForMove: false },
    ...rest,
  };
  return { desired, placement };
}

/** The same claim, owned by the object that `claimObject` makes. */
export const owned = ({ claim, placement, ...rest }: PlacedChanges = {}): Placed =>
  placed({ claim: { managedBy: 'object', ...claim }, placement: { objectUid: 'uid', ...placement }, ...rest });

export const desiredClass = (changes: Partial<DesiredClass> = {}): DesiredClass => ({
  ...{ id: ids.class, name: 'small', tenant: 'team', namespace: NAMESPACE },
  ...{ copy: false, shared: false, managedBy: 'api', template: { pool: 'default' } },
  ...changes,
});

export const desiredAt = (changes: Partial<DesiredAt> = {}): DesiredAt => ({
  ...{ placed: [], class: undefined, isTenantNamespace: true, withdrawing: [] },
  ...changes,
});
