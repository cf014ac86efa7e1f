import { z } from 'zod';
import { HostOrigin, HostSpec } from '../resources/host.js';
import { Id, Time } from '../values.js';
import { event } from './event.js';

const hostId = Id;
const reason = z.string();

export const hostEvents = {
  HostRegistered: event('A host entered the ledger: Available, or Quarantined if a reason for that is given', {
    hostId,
    spec: HostSpec,
    quarantineReason: reason.optional(),
  }),
  HostUpdated: event("A host's description changed; the event has all of it", { hostId, spec: HostSpec }),
  HostOriginRecorded: event('A host was tied to the BareMetalHost that drives it', { hostId, origin: HostOrigin }),
  HostMaintenanceStarted: event('No new claim gets the host', {
    hostId,
    reason,
    bmcCollides: z.boolean().optional().describe("Its BMC's name leads to another host, so no provisioner gets it"),
  }),
  HostMaintenanceEnded: event('Maintenance is over', { hostId, reason: reason.optional() }),
  HostQuarantined: event('The host is Quarantined; a held one, once it is released', {
    hostId,
    reason,
    tenantId: Id.optional().describe('The tenant that asked for its replacement, or whose set-up of it failed'),
    worker: Id.optional().describe('The worker that reported a failure; its task is over'),
  }),
  HostDoubted: event('A recovery could not tell who has the host, so it is Quarantined; a held one, once released', {
    hostId,
  }),
  HostVouchedFor: event("An admin ended a recovery's quarantine of the host", {
    hostId,
    releaseId: Id.optional().describe('It is Dirty. Without this it is Available, or stays with its holder'),
    reason,
  }),
  HostRestored: event('A quarantined or retired host came back, as Dirty', {
    hostId,
    releaseId: Id,
    reason: reason.optional(),
  }),
  HostTaskTaken: event('A provisioner began to set up or clean the host', {
    hostId,
    action: z.enum(['bind', 'release']),
    worker: Id,
    until: Time,
  }),
  HostProvisioned: event('A bound host was set up', {
    hostId,
    claimId: Id,
    bindingId: Id,
    details: z.record(z.string(), z.unknown()).optional(),
  }),
  HostCleaned: event('A dirty host was wiped, and is Available', {
    hostId,
    releaseId: Id,
    method: z.string().optional(),
    evidence: z.string().optional(),
    credentialsVersion: z.int().optional(),
  }),
  HostRetired: event('A host left the fleet, and its name and addresses are free', { hostId, reason }),
};
