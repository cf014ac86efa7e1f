import type { Binding, ClaimRecord } from '../model/records.js';
import type { Context, Events } from '../model/rule.js';

/** A provisioner's set-up also marks a host as in use, but only a cluster or an adoption says that something runs on it. */
export const isReportedInUse = ({ handOff }: ClaimRecord, { inUse, ready }: Binding): boolean =>
  inUse === true && (handOff === true || ready !== true);

/** Lets go in the clusters' name. A host that was last reported in use is quarantined, and so not wiped. */
export function* forceRelease(
  claim: ClaimRecord,
  bindings: Binding[],
  data: { reason: string; gone?: boolean },
  { newId }: Context,
): Events {
  yield { type: 'ReleaseForced', data: { claimId: claim.id, hostIds: bindings.map(({ hostId }) => hostId), ...data } };
  for (const { hostId } of bindings.filter((binding) => isReportedInUse(claim, binding))) {
    const reason = 'its release was forced while it was last reported in use';
    yield { type: 'HostQuarantined', data: { hostId, blockId: newId(), reason, endsOnAdoption: true } };
  }
}
