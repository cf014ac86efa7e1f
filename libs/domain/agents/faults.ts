import type { DomainEvent } from '#contracts';
import type { Binding, ClaimRecord } from '../model/records.js';
import type { State } from '../model/state.js';
import { quarantinesLeft } from '../scheduling/shares.js';

/**
 * A host has a Quarantine block for as long as it has a fault, so it is quarantined only if it is released with one.
 * The block takes the binding's id. The tenant can cause any fault, so past its allowance a fault is only shown.
 */
export function faultEvents(
  state: State,
  { id: claimId, tenantId, poolId }: ClaimRecord,
  { hostId, bindingId: blockId, fault: known }: Binding,
  fault: string | undefined,
): DomainEvent[] {
  if (fault === known) return [];
  const changed: DomainEvent = { type: 'HostFaultChanged', data: { claimId, hostId, fault } };
  const isBlocked = state.hosts.of(hostId).blocks.some(({ id }) => id === blockId);
  if (fault !== undefined) {
    if (!isBlocked && quarantinesLeft(state, tenantId, poolId) <= 0) return [changed];
    const reason = `Metal3 showed a fault: ${fault}`;
    return [changed, { type: 'HostQuarantined', data: { hostId, blockId, reason, tenantId } }];
  }
  if (!isBlocked) return [changed];
  const reason = 'the fault has cleared';
  return [changed, { type: 'HostQuarantineCancelled', data: { hostId, blockIds: [blockId], reason } }];
}
