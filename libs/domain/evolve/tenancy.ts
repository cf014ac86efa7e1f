import type { Place } from '#contracts';
import type { State } from '../state/state.js';
import { born, type Evolvers, revised, setupChanged, type Stamp, touched } from './stamp.js';

const LOST_HEADS = 1000;

export function moveClass(state: State, classId: string, home: Place, stamp: Stamp): void {
  state.put(revised(state.classes.of(classId), stamp, { home }));
  for (const id of [...state.claimIndexes.byClass.get(classId)]) state.put(touched(state.claims.of(id), stamp));
  setupChanged(state, stamp);
}

export const tenancyEvolvers = {
  PoolApplied(state, { poolId, spec }, stamp) {
    const pool = state.pools.get(poolId);
    state.put(pool ? revised(pool, stamp, { spec }) : { kind: 'pool', ...born(poolId, stamp), name: spec.name, spec });
  },
  PoolDeleted(state, { poolId }, stamp) {
    state.put(revised(state.pools.of(poolId), stamp, { deletedAt: stamp.at }));
  },

  ClusterApplied(state, { clusterId, spec }, stamp) {
    const cluster = state.clusters.get(clusterId);
    if (cluster) state.put(revised(cluster, stamp, { spec }));
    else state.put({ kind: 'cluster', ...born(clusterId, stamp), name: spec.name, spec, epoch: 0 });
  },
  ClusterUnpinned(state, { clusterId }, stamp) {
    const cluster = state.clusters.of(clusterId);
    state.put(revised(cluster, stamp, { uid: undefined, instance: undefined, epoch: cluster.epoch + 1 }));
  },
  ClusterDeleted(state, { clusterId }, stamp) {
    state.put(revised(state.clusters.of(clusterId), stamp, { deletedAt: stamp.at }));
  },
  AgentConnected(state, { clusterId, clusterUid, instance, epoch }, stamp) {
    state.put(touched(state.clusters.of(clusterId), stamp, { uid: clusterUid, instance, epoch }));
  },

  TenantApplied(state, { tenantId, spec }, stamp) {
    const tenant = state.tenants.get(tenantId);
    if (tenant) state.put(revised(tenant, stamp, { spec }));
    else state.put({ kind: 'tenant', ...born(tenantId, stamp), name: spec.name, spec });
    setupChanged(state, stamp);
  },
  TenantDeleted(state, { tenantId }, stamp) {
    state.put(revised(state.tenants.of(tenantId), stamp, { deletedAt: stamp.at }));
    setupChanged(state, stamp);
  },

  ClassApplied(state, { classId, home, ...fields }, stamp) {
    const known = state.classes.get(classId);
    state.put(
      known ? revised(known, stamp, { ...fields, home }) : { kind: 'class', ...born(classId, stamp), ...fields, home },
    );
    for (const id of [...state.claimIndexes.byClass.get(classId)]) {
      const claim = state.claims.of(id);
      state.put(touched(claim, stamp, claim.phase === 'Pending' ? { template: fields.template } : {}));
    }
    setupChanged(state, stamp);
  },
  ClassMoved(state, { classId, to }, stamp) {
    moveClass(state, classId, to, stamp);
  },
  ClassDeleted(state, { classId }, stamp) {
    state.put(revised(state.classes.of(classId), stamp, { deletedAt: stamp.at }));
    setupChanged(state, stamp);
  },

  PrincipalCreated(state, { principalId, ...fields }, stamp) {
    state.put({ kind: 'principal', ...born(principalId, stamp), ...fields });
  },
  PrincipalRevoked(state, { principalId }, stamp) {
    state.put(revised(state.principals.of(principalId), stamp, { revokedAt: stamp.at }));
  },

  LedgerHeld(state, { reason, lost }, stamp) {
    const { hold = { reason, since: stamp.at }, lostHeads = [] } = state.status;
    state.put(
      revised(state.status, stamp, {
        hold,
        lostHeads: lost ? [...lostHeads, lost].slice(-LOST_HEADS) : lostHeads,
        setupPosition: stamp.position,
      }),
    );
  },
  LedgerRecovered(state, _, stamp) {
    // An agent that was away for the whole hold would go on from a cursor of the lost history.
    for (const cluster of [...state.clusters.live()]) state.put(touched(cluster, stamp, { instance: undefined }));
    state.put(revised(state.status, stamp, { hold: undefined, setupPosition: stamp.position }));
  },
  LedgerResumed(state, _, stamp) {
    state.put(revised(state.status, stamp, { hold: undefined, setupPosition: stamp.position }));
  },
} satisfies Partial<Evolvers>;
