import { type Evolvers, setupChanged, updated, withNewVersion } from '../model/stamp.js';

const LOST_HEADS = 1000;

export const recoveryEvolvers = {
  ClockAccepted(state, { databaseTime, skewMs }, stamp) {
    state.put(updated(state.status, stamp, { acceptedClock: { position: stamp.position, databaseTime, skewMs } }));
  },
  LedgerHeld(state, { reason, lost }, stamp) {
    const { hold = { reason, since: stamp.at }, lostHeads = [] } = state.status;
    state.put(
      withNewVersion(state.status, stamp, {
        hold,
        wasEverHeld: true,
        lostHeads: lost ? [...lostHeads, lost].slice(-LOST_HEADS) : lostHeads,
        setupPosition: stamp.position,
      }),
    );
  },
  ClusterHeld(state, { clusterId, reason, lost }, stamp) {
    state.put(updated(state.clusters.of(clusterId), stamp, { hold: { reason, since: stamp.at }, lostHead: lost }));
    setupChanged(state, stamp, [{ clusterId }]);
  },
  ClusterResumed(state, { clusterId }, stamp) {
    state.put(updated(state.clusters.of(clusterId), stamp, { hold: undefined }));
    setupChanged(state, stamp, [{ clusterId }]);
  },
  LedgerRecovered(state, { clusterIds }, stamp) {
    // An agent that was away for the whole hold would go on from a cursor of the lost history.
    for (const cluster of [...state.clusters.live()]) {
      const hold = clusterIds.includes(cluster.id) ? undefined : cluster.hold;
      state.put(updated(cluster, stamp, { instance: undefined, hold }));
    }
    state.put(withNewVersion(state.status, stamp, { hold: undefined, setupPosition: stamp.position }));
  },
  LedgerResumed(state, _, stamp) {
    state.put(withNewVersion(state.status, stamp, { hold: undefined, setupPosition: stamp.position }));
  },
} satisfies Partial<Evolvers>;
