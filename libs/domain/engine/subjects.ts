import type { DomainEvent, EventType } from '#contracts';
import type { Change } from '../model/records.js';

/** Events that touch a claim but are no part of its tenant's history: they hold BMC details, or another's class. */
const PRIVATE = new Set<EventType>(['HostUpdated', 'HostOriginRecorded', 'ClassApplied', 'ClassMoved']);

/** The things whose history an event belongs to. A tenant may read exactly the events that name it here. */
export function subjectsOf({ type, data }: DomainEvent, changes: readonly Change[]): string[] {
  const ids = new Set<string>();
  if ('hostId' in data) ids.add(data.hostId);
  if ('hostIds' in data) for (const id of data.hostIds) ids.add(id);
  const moveTenant = changes.find(({ after }) => after.kind === 'move')?.after;
  for (const { before, after } of changes) {
    if (after.kind === 'status') continue;
    if (after.kind === 'claim') {
      const placements = before?.kind === 'claim' ? [...before.placements, ...after.placements] : after.placements;
      for (const { clusterId } of placements) ids.add(clusterId);
      if (PRIVATE.has(type) || (moveTenant?.kind === 'move' && moveTenant.tenantId !== after.tenantId)) continue;
    }
    ids.add(after.id);
    if ('tenantId' in after && after.tenantId) ids.add(after.tenantId);
  }
  return Array.from(ids);
}
