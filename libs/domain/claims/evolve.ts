import type { EventData } from '#contracts';
import { same } from '../collections/same.js';
import { withoutBlocks } from '../model/blocks.js';
import { changeClaim, changedPlacement, NO_PAUSES, NO_WAITS, withPause, withWaits } from '../model/claim-changes.js';
import { copyOf } from '../model/copies.js';
import { readableCredentials } from '../model/host-facts.js';
import { placeOf, samePlace } from '../model/places.js';
import { parametersDigest } from '../model/parameters.js';
import type { Binding, ClaimRecord, Holding } from '../model/records.js';
import { updated, withNewVersion, type Evolvers, type Stamp } from '../model/stamp.js';
import type { State } from '../model/state.js';

const leaseOf = (
  { expiresAt, warnAt = expiresAt, since }: Omit<EventData<'ClaimLeaseChanged'>, 'claimId'>,
  { at }: Stamp,
): ClaimRecord['lease'] => (expiresAt && warnAt ? { since: since ?? at, expiresAt, warnAt } : undefined);

/** Makes hosts Releasing, and returns the claim's bindings with those waiting for every namespace that was told. */
function startRelease(
  state: State,
  claim: ClaimRecord,
  hostIds: ReadonlySet<string> | 'all',
  stamp: Stamp,
  expired?: true,
): Binding[] {
  return claim.bindings.map((binding) => {
    if (binding.release || (hostIds !== 'all' && !hostIds.has(binding.hostId))) return binding;
    state.put(withNewVersion(state.hosts.of(binding.hostId), stamp, { state: 'Releasing', since: stamp.at }));
    return Object.assign({}, binding, { release: { waitingFor: claim.placements.map(placeOf), expired } });
  });
}

function changedReleases(
  claim: ClaimRecord,
  hostIds: string[],
  change: (release: NonNullable<Binding['release']>) => Binding['release'],
): Binding[] {
  const named = new Set(hostIds);
  return claim.bindings.map((binding) =>
    binding.release && named.has(binding.hostId) ? { ...binding, release: change(binding.release) } : binding,
  );
}

/** Frees hosts, and returns the bindings that remain. */
function free(state: State, { claimId, hosts }: EventData<'HostsReleased'>, stamp: Stamp): Binding[] {
  const claim = state.claims.of(claimId);
  for (const { hostId, state: next } of hosts) {
    const host = state.hosts.of(hostId);
    const known = readableCredentials(host, claim.handOff);
    state.put(
      withNewVersion(host, stamp, {
        state: next,
        since: stamp.at,
        holding: undefined,
        origin: undefined,
        dataOf: claim.tenantId,
        // It is retired in this same transaction, and goes on running.
        retired: claim.endCause === 'Disowned' ? { wasDirty: false, mayBeInUse: true } : undefined,
        releaseId: next === 'Dirty' ? host.holding?.bindingId : undefined,
        knownCredentials: known ?? host.knownCredentials,
        exposedCredentials: (host.holding?.cleaning === 'required' ? known : undefined) ?? host.exposedCredentials,
      }),
    );
  }
  const freed = new Set(hosts.map(({ hostId }) => hostId));
  return claim.bindings.filter(({ hostId }) => !freed.has(hostId));
}

/** Notes which hosts are set up, or are being set up, with parameters that the claim will no longer have. */
function withSetUpsNoted(state: State, claim: ClaimRecord, next: Pick<ClaimRecord, 'request' | 'template'>): Binding[] {
  const [before, after] = [parametersDigest(claim), parametersDigest(next)];
  return claim.bindings.map((binding) => {
    if (!binding.ready && !(binding.ready === false && state.hosts.of(binding.hostId).task)) return binding;
    const { setUpWith = before } = binding;
    return { ...binding, setUpWith: setUpWith === after ? undefined : setUpWith };
  });
}

function poolOf({ poolId }: ClaimRecord['request']): string {
  if (poolId === undefined) throw new Error("a claim's request names no pool");
  return poolId;
}

const useOf = ({ request }: ClaimRecord): Holding['use'] =>
  request.preemptible ? 'preemptible' : request.startAt === undefined ? undefined : 'booked';

export function newClaim(state: State, data: EventData<'ClaimRequested'>, stamp: Stamp): ClaimRecord {
  const { claimId, tenantId, name, request, target, handOff, objectUid } = data;
  const claim: ClaimRecord = {
    kind: 'claim',
    id: claimId,
    version: 1,
    position: stamp.position,
    createdAt: stamp.at,
    createdBy: stamp.actor,
    createdPosition: stamp.position,
    name,
    tenantId,
    poolId: poolOf(request),
    phase: 'Pending',
    request,
    template: state.classes.get(request.classId)?.template,
    managedBy: objectUid ? 'object' : 'api',
    target,
    handOff,
    placements: target ? [{ clusterId: target.clusterId, namespace: target.namespace, intent: 'show', objectUid }] : [],
    toldClusterIds: target ? [target.clusterId] : [],
    bindings: [],
    metCount: 0,
    waits: NO_WAITS,
    pauses: NO_PAUSES,
  };
  return withWaits(copyOf(claim), stamp);
}
export const claimEvolvers = {
  ClaimRequested(state, data, stamp) {
    state.put(newClaim(state, data, stamp));
  },

  ClaimUpdated(state, { claimId, request }, stamp) {
    const claim = state.claims.of(claimId);
    const template =
      request.classId === claim.request.classId ? claim.template : state.classes.get(request.classId)?.template;
    const isSameSetUp = template === claim.template && same(request.parameters, claim.request.parameters);
    changeClaim(state, claimId, stamp, {
      request,
      started: request.startAt === claim.request.startAt ? claim.started : undefined,
      risk: request.startAt === undefined ? undefined : claim.risk,
      poolId: poolOf(request),
      template,
      failedSetUps: undefined,
      setUpWorks: isSameSetUp ? claim.setUpWorks : undefined,
      bindings: isSameSetUp ? claim.bindings : withSetUpsNoted(state, claim, { request, template }),
    });
  },
  ClaimBound(state, data, stamp) {
    const { claimId, bindingId, hostIds, cleaning, provisioning, adopted, endedBlockIds } = data;
    const claim = state.claims.of(claimId);
    const holding = {
      claimId,
      tenantId: claim.tenantId,
      bindingId,
      cleaning,
      unprovisioned: provisioning,
      use: useOf(claim),
    };
    const added = hostIds.map((hostId): Binding => {
      const host = state.hosts.of(hostId);
      if (host.holding) throw new Error(`host ${hostId} would be bound twice`);
      state.put(
        withNewVersion(host, stamp, {
          state: 'Bound',
          since: stamp.at,
          holding,
          blocks: withoutBlocks(host, endedBlockIds),
          releaseId: undefined,
        }),
      );
      if (adopted) return { hostId, bindingId, inUse: true, handedOff: claim.handOff };
      return provisioning ? { hostId, bindingId, ready: false } : { hostId, bindingId };
    });
    changeClaim(state, claimId, stamp, {
      phase: 'Bound',
      bindings: [...claim.bindings, ...added],
      waits: claim.waits.filter(({ cause }, index) => cause !== 'Replacement' || index >= hostIds.length),
      reservation: undefined,
      risk: undefined,
      boundAt: claim.boundAt ?? stamp.at,
      lease: claim.lease ?? leaseOf(data, stamp),
      adopted: claim.adopted ?? adopted,
    });
  },
  ClaimLeaseChanged(state, { claimId, ...lease }, stamp) {
    changeClaim(state, claimId, stamp, { lease: leaseOf(lease, stamp) });
  },
  ClaimLeaseEnding(state, { claimId, early }, stamp) {
    const claim = state.claims.of(claimId);
    const lease = claim.lease && { ...claim.lease, warned: !early || undefined, lastWarnedAt: stamp.at };
    state.put(updated(claim, stamp, { lease }));
  },
  ClaimReady(state, { claimId }, stamp) {
    state.put(updated(state.claims.of(claimId), stamp));
  },
  ClaimLeaseExpired(state, { claimId, graceEndsAt }, stamp) {
    const claim = state.claims.of(claimId);
    const grace = { from: stamp.at, until: graceEndsAt };
    state.put(updated(claim, stamp, { lease: claim.lease && { ...claim.lease, grace } }));
  },

  ClaimRevived(state, { claimId, hostIds }, stamp) {
    const claim = state.claims.of(claimId);
    for (const id of hostIds) state.put(withNewVersion(state.hosts.of(id), stamp, { state: 'Bound', since: stamp.at }));
    changeClaim(state, claimId, stamp, {
      phase: 'Bound',
      request: { ...claim.request, count: hostIds.length },
      bindings: changedReleases(claim, hostIds, () => undefined),
      placements: changedPlacement(claim, claim.target, { intent: 'show' }),
      endedAt: undefined,
      endCause: undefined,
    });
  },

  ClaimGrowthAbandoned(state, { claimId, count }, stamp) {
    changeClaim(state, claimId, stamp, { request: { ...state.claims.of(claimId).request, count } });
  },
  ClaimKeepingStarted(state, { claimId, until }, stamp) {
    const claim = state.claims.of(claimId);
    state.put(updated(claim, stamp));
    state.put(updated(state.pools.of(claim.poolId), stamp, { keeping: { claimId, until } }));
  },
  ClaimKeepingLapsed(state, { claimId }, stamp) {
    const claim = state.claims.of(claimId);
    const pool = state.pools.of(claim.poolId);
    const keeping = pool.keeping?.claimId === claimId ? undefined : pool.keeping;
    state.put(updated(claim, stamp, { waits: claim.waits.map((wait) => ({ ...wait, keepingLapsedAt: stamp.at })) }));
    state.put(updated(pool, stamp, { keeping, keepingLapsedAt: stamp.at }));
  },
  ClaimHostsShed(state, { claimId, hostIds, cause }, stamp) {
    const claim = state.claims.of(claimId);
    const failure = cause === 'ProvisioningFailed' && {
      failedSetUps: (claim.failedSetUps ?? 0) + 1,
      setUpWorks: undefined,
    };
    changeClaim(state, claimId, stamp, {
      bindings: startRelease(state, claim, new Set(hostIds), stamp),
      // A host that is given up is not replaced.
      metCount: claim.metCount - (cause === 'Shrunk' ? hostIds.length : 0),
      ...failure,
    });
  },
  ClaimDisowned(state, { claimId }, stamp) {
    changeClaim(state, claimId, stamp, {
      pauses: withPause(state.claims.of(claimId), { cause: 'Disowning', since: stamp.at }),
    });
  },
  ClaimEnded(state, { claimId, cause }, stamp) {
    const claim = state.claims.of(claimId);
    changeClaim(state, claimId, stamp, {
      phase: 'Releasing',
      bindings: startRelease(state, claim, 'all', stamp, cause === 'LeaseExpired' || undefined),
      placements: changedPlacement(claim, claim.target, { intent: 'release' }).map((placement) =>
        placement.intent === 'arrive' ? { ...placement, intent: 'withdraw' } : placement,
      ),
      reservation: undefined,
      risk: undefined,
      preemptAt: undefined,
      endedAt: stamp.at,
      endCause: cause,
    });
  },
  ClusterLetGo(state, { claimId, place, hostIds, deprovisioned, gone }, stamp) {
    const claim = state.claims.of(claimId);
    const bindings = changedReleases(claim, hostIds, (release) =>
      Object.assign({}, release, {
        waitingFor: release.waitingFor.filter((other) => !samePlace(other, place)),
        deprovisioned: release.deprovisioned ?? deprovisioned,
      }),
    );
    const placements = gone ? claim.placements.filter((other) => !samePlace(other, place)) : claim.placements;
    state.put(updated(claim, stamp, { bindings, placements }));
  },
  ReleaseForced(state, { claimId, hostIds, gone }, stamp) {
    const claim = state.claims.of(claimId);
    const bindings = changedReleases(claim, hostIds, () => ({ waitingFor: [], forced: true }));
    state.put(updated(claim, stamp, { bindings, placements: gone ? [] : claim.placements }));
    const positions = { setupPosition: stamp.position, forcedPosition: stamp.position };
    for (const { clusterId } of claim.placements) state.put({ ...state.clusters.of(clusterId), ...positions });
  },
  HostsReleased(state, data, stamp) {
    const bindings = free(state, data, stamp);
    state.put(updated(state.claims.of(data.claimId), stamp, { bindings }));
  },
  ClaimReleased(state, data, stamp) {
    const used = state.classes.get(state.claims.of(data.claimId).request.classId);
    const formerClass = used && { tenantId: used.tenantId, name: used.name };
    changeClaim(state, data.claimId, stamp, { phase: 'Released', bindings: free(state, data, stamp), formerClass });
  },
} satisfies Partial<Evolvers>;
