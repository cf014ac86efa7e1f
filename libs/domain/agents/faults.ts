import type { DomainEvent } from '#contracts';
import type { Binding, ClaimRecord } from '../model/records.js';
import type { State } from '../model/state.js';

/**
 * A host has a Quarantine block for as long as it has a fault, so it is quarantined only if it is released with one.
 * The block takes the binding's id. It counts against the tenant, who can cause any fault.
 */
export function faultEvents(
  state: State,
  { id: claimId, tenantId }: ClaimRecord,
  { hostId, bindingId: blockId, fault: known }: Binding,
  fault: string | undefined,
): DomainEvent[] {
  if (fault === known) return [];
  const changed: DomainEvent = { type: 'HostFaultChanged', data: { claimId, hostId, fault } };
  if (fault !== undefined) {
    const reason = `Metal3 showed a fault: ${fault}`;
    return [changed, { type: 'HostQuarantined', data: { hostId, blockId, reason, tenantId } }];
  }
  if (!state.hosts.of(hostId).blocks.some(({ id }) => id === blockId)) return [changed];
  const reason = 'the fault has cleared';
  return [changed, { type: 'HostQuarantineCancelled', data: { hostId, blockIds: [blockId], reason } }];
}
