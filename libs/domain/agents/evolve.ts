import { changeBinding, changeClaim, changedPlacement, withoutPause, withPause } from '../model/claim-changes.js';
import { updated, type Evolvers } from '../model/stamp.js';

export const agentEvolvers = {
  AgentConnected(state, { clusterId, clusterUid, instance, epoch }, stamp) {
    state.put(updated(state.clusters.of(clusterId), stamp, { uid: clusterUid, instance, epoch }));
  },
  HostHandedOff(state, { claimId, hostId }, stamp) {
    changeBinding(state, claimId, hostId, stamp, { handedOff: true });
  },
  HostUseChanged(state, { claimId, hostId, inUse }, stamp) {
    changeBinding(state, claimId, hostId, stamp, { inUse });
  },
  HostFaultChanged(state, { claimId, hostId, fault }, stamp) {
    changeBinding(state, claimId, hostId, stamp, { fault });
  },
  ClaimConditionsReported(state, { claimId, place, conditions }, stamp) {
    const claim = state.claims.of(claimId);
    state.put(updated(claim, stamp, { placements: changedPlacement(claim, place, { conditions }) }));
  },
  ClaimPaused(state, { claimId }, stamp) {
    changeClaim(state, claimId, stamp, {
      pauses: withPause(state.claims.of(claimId), { cause: 'ClusterPaused', since: stamp.at }),
    });
  },
  ClaimResumed(state, { claimId }, stamp) {
    changeClaim(state, claimId, stamp, { pauses: withoutPause(state.claims.of(claimId), 'ClusterPaused') });
  },
  ClaimTakenOver(state, { claimId, objectUid }, stamp) {
    const claim = state.claims.of(claimId);
    changeClaim(state, claimId, stamp, {
      managedBy: 'object',
      placements: changedPlacement(claim, claim.target, { objectUid }),
    });
  },
} satisfies Partial<Evolvers>;
