import type { Condition } from '#contracts';
import { boundOf, isOpen, placementAt } from '../model/facts.js';
import { someOf } from '../model/lookup.js';
import type { ClaimRecord } from '../model/records.js';
import type { State } from '../model/state.js';
import { waitMessages, waitReason } from '../scheduling/explain.js';

const condition = (type: string, holds: boolean, reason: string, message = ''): Condition => ({
  type,
  status: holds ? 'True' : 'False',
  reason,
  message,
});

const endMessages = {
  Released: 'the claim was released',
  ObjectDeleted: 'its object was deleted',
  LeaseExpired: 'its lease ran out',
  WaitTimedOut: 'it waited as long as maxWait allows',
};

function progress(state: State, claim: ClaimRecord): Condition[] {
  const both = (reason: string, message: string): Condition[] => [
    claim.phase === 'Bound' ? condition('Bound', true, 'Bound') : condition('Bound', false, reason, message),
    condition('Ready', false, reason, message),
  ];
  if (claim.endCause) return both(claim.endCause, endMessages[claim.endCause]);
  if (claim.waiting) {
    const reason = waitReason(state, claim);
    return both(reason, waitMessages[reason]);
  }
  const unready = boundOf(claim).filter(({ ready }) => ready === false).length;
  if (unready > 0) return both('Provisioning', `${unready} of ${claim.request.count} hosts are not yet set up`);
  return [condition('Bound', true, 'Bound'), condition('Ready', true, 'Ready')];
}

function pauseOf(claim: ClaimRecord): Condition | undefined {
  if (claim.moveId) return condition('Paused', true, 'Moving', `move ${claim.moveId} is running`);
  if (claim.openForMoveSince) return condition('Paused', true, 'OpenForMove', 'clusterctl may carry the claim away');
  return claim.pausedByCluster
    ? condition('Paused', true, 'ClusterPaused', 'the claim or its Cluster is paused')
    : undefined;
}

function maintenanceOf(state: State, claim: ClaimRecord): Condition | undefined {
  const notes = boundOf(claim).flatMap(({ hostId }) => {
    const { name, maintenance } = state.hosts.of(hostId);
    return maintenance ? `${name} (${[...maintenance.reason].slice(0, 64).join('')})` : [];
  });
  return notes.length > 0 ? condition('HostMaintenance', true, 'InMaintenance', someOf(notes)) : undefined;
}

/** The ledger's own conditions, and then what the claim's cluster has reported. */
export function conditionsOf(state: State, claim: ClaimRecord): Condition[] {
  const conditions = progress(state, claim);
  if (isOpen(claim)) {
    const lease =
      claim.lease?.warned &&
      condition('LeaseEnding', true, 'LeaseEnding', `the lease ends at ${claim.lease.expiresAt}`);
    for (const one of [pauseOf(claim), lease, maintenanceOf(state, claim)]) if (one) conditions.push(one);
  }
  const reported = (claim.target && placementAt(claim, claim.target)?.conditions) ?? [];
  const elsewhere = claim.placements.flatMap((placement) => placement.conditions ?? []);
  for (const one of [...reported, ...elsewhere])
    if (!conditions.some(({ type }) => type === one.type)) conditions.push(one);
  return conditions;
}
