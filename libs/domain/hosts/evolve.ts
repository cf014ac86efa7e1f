import type { HostSpec } from '#contracts';
import { type KeyHolder, machineKeys } from '../identity/keys.js';
import { changeBinding } from '../model/claim-changes.js';
import { copyOf } from '../model/copies.js';
import { isUnclean } from '../model/facts.js';
import type { HostRecord } from '../model/records.js';
import { created, type Evolvers, type Stamp, updated, withNewVersion } from '../model/stamp.js';
import type { State } from '../model/state.js';

/** Changes a host, and moves its claim up its clusters' feeds. */
function change(state: State, hostId: string, stamp: Stamp, changes: Partial<HostRecord>): void {
  const host = state.hosts.of(hostId);
  state.put(withNewVersion(host, stamp, changes.state ? { ...changes, since: stamp.at } : changes));
  if (host.holding) state.put(updated(state.claims.of(host.holding.claimId), stamp));
}

const without = (keys: readonly KeyHolder[], gone: readonly KeyHolder[]): KeyHolder[] =>
  keys.filter(({ key }) => !gone.some((other) => other.key === key)).map(({ key, holder }) => ({ key, holder }));

const orNone = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);

/** The host's unclean keys once it has the keys of `next`, or none. */
function uncleanKeysAfter(host: HostRecord, next: HostSpec | undefined): KeyHolder[] | undefined {
  const earlier = host.uncleanKeys ?? [];
  if (!isUnclean(host)) return host.uncleanKeys;
  const lost = without(machineKeys(host.spec, host.id), next ? machineKeys(next, host.id) : []);
  return orNone([...without(earlier, lost), ...lost]);
}

/** An unclean host that takes over another's unclean keys will itself be cleaned, so the other forgets them. */
function inheritUncleanKeys(state: State, hostId: string, stamp: Stamp): void {
  const host = state.hosts.of(hostId);
  if (!isUnclean(host)) return;
  const keys = machineKeys(host.spec, hostId);
  const own = keys.filter(({ holder }) => holder === hostId);
  const formerIds = new Set(own.flatMap((key) => [...state.hostIndexes.uncleanKeys.rivals(key, hostId)]));
  if (host.uncleanKeys) formerIds.add(hostId);
  for (const formerId of formerIds) {
    const former = state.hosts.of(formerId);
    // A whole chassis is not vouched for by one of its blades, which shares the key but does not hold it alone.
    const settled = keys.filter(({ key, holder }) =>
      former.uncleanKeys?.some((other) => other.key === key && (holder === hostId || other.holder === holder)),
    );
    state.put(updated(former, stamp, { uncleanKeys: orNone(without(former.uncleanKeys ?? [], settled)) }));
  }
}

export const hostEvolvers = {
  HostRegistered(state, { hostId, spec, quarantineReason }, stamp) {
    const host: HostRecord = {
      kind: 'host',
      ...created(hostId, stamp),
      name: spec.name,
      spec,
      state: 'Available',
      since: stamp.at,
    };
    if (quarantineReason === undefined) return state.put(copyOf(host));
    state.put({ ...host, state: 'Quarantined', quarantine: { reason: quarantineReason, since: stamp.at } });
    inheritUncleanKeys(state, hostId, stamp);
  },
  HostUpdated(state, { hostId, spec }, stamp) {
    change(state, hostId, stamp, {
      name: spec.name,
      spec,
      uncleanKeys: uncleanKeysAfter(state.hosts.of(hostId), spec),
    });
  },
  HostOriginRecorded(state, { hostId, origin }, stamp) {
    change(state, hostId, stamp, { origin });
  },
  HostMaintenanceStarted(state, { hostId, reason, bmcCollides }, stamp) {
    change(state, hostId, stamp, { maintenance: { reason, since: stamp.at }, ...(bmcCollides && { bmcCollides }) });
  },
  HostMaintenanceEnded(state, { hostId }, stamp) {
    change(state, hostId, stamp, { maintenance: undefined, bmcCollides: undefined });
  },
  HostQuarantined(state, { hostId, reason, tenantId, worker }, stamp) {
    const { holding, task } = state.hosts.of(hostId);
    const flags = {
      quarantine: { reason, since: stamp.at },
      quarantinedBy: tenantId,
      task: task?.worker === worker ? undefined : task,
    };
    if (holding) change(state, hostId, stamp, flags);
    else change(state, hostId, stamp, { ...flags, state: 'Quarantined', releaseId: undefined });
  },
  HostDoubted(state, { hostId }, stamp) {
    const { holding, state: was } = state.hosts.of(hostId);
    const quarantine = { reason: 'it may have been given out in the time that a restore lost', since: stamp.at, was };
    if (holding) change(state, hostId, stamp, { quarantine });
    else change(state, hostId, stamp, { quarantine, state: 'Quarantined', releaseId: undefined });
  },
  HostVouchedFor(state, { hostId, releaseId }, stamp) {
    if (state.hosts.of(hostId).holding) return change(state, hostId, stamp, { quarantine: undefined });
    change(state, hostId, stamp, { state: releaseId ? 'Dirty' : 'Available', releaseId, quarantine: undefined });
    inheritUncleanKeys(state, hostId, stamp);
  },
  HostRestored(state, { hostId, releaseId }, stamp) {
    change(state, hostId, stamp, { state: 'Dirty', releaseId, quarantine: undefined, quarantinedBy: undefined });
    inheritUncleanKeys(state, hostId, stamp);
  },
  HostTaskTaken(state, { hostId, worker, until }, stamp) {
    state.put(updated(state.hosts.of(hostId), stamp, { task: { worker, until } }));
  },
  HostProvisioned(state, { hostId, claimId, details }, stamp) {
    const host = state.hosts.of(hostId);
    const holding = host.holding && { ...host.holding, unprovisioned: undefined };
    state.put(withNewVersion(host, stamp, { holding, task: undefined }));
    changeBinding(state, claimId, hostId, stamp, { ready: true, details, inUse: true });
    const claim = state.claims.of(claimId);
    if (claim.failedSetUps) state.put(updated(claim, stamp, { failedSetUps: undefined }));
  },
  HostCleaned(state, { hostId, credentialsVersion }, stamp) {
    const { spec } = state.hosts.of(hostId);
    change(state, hostId, stamp, {
      state: 'Available',
      spec: credentialsVersion === undefined ? spec : { ...spec, bmc: { ...spec.bmc, credentialsVersion } },
      releaseId: undefined,
      exposedCredentials: undefined,
      task: undefined,
    });
  },
  HostRetired(state, { hostId }, stamp) {
    const uncleanKeys = uncleanKeysAfter(state.hosts.of(hostId), undefined);
    change(state, hostId, stamp, {
      state: 'Retired',
      uncleanKeys,
      releaseId: undefined,
      maintenance: undefined,
      bmcCollides: undefined,
      quarantine: undefined,
    });
  },
} satisfies Partial<Evolvers>;
