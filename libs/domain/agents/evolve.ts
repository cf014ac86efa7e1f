import { changeBinding, changeClaim, changedPlacement } from '../model/claim-changes.js';
import { type Evolvers, updated } from '../model/stamp.js';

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
  ClaimConditionsReported(state, { claimId, place, conditions }, stamp) {
    const claim = state.claims.of(claimId);
    state.put(updated(claim, stamp, { placements: changedPlacement(claim, place, { conditions }) }));
  },
  ClaimPaused(state, { claimId }, stamp) {
    changeClaim(state, claimId, stamp, { pausedByCluster: true });
  },
  ClaimResumed(state, { claimId }, stamp) {
    changeClaim(state, claimId, stamp, { pausedByCluster: undefined });
  },
  ClaimTakenOver(state, { claimId, objectUid }, stamp) {
    const claim = state.claims.of(claimId);
    changeClaim(state, claimId, stamp, {
      managedBy: 'object',
      placements: changedPlacement(claim, claim.target, { objectUid }),
    });
  },
} satisfies Partial<Evolvers>;
