import { z } from 'zod';
import { Head } from '../resources/agent.js';
import { ManagedBy, StoredTemplate } from '../resources/claim.js';
import { ClusterSpec, Place, PoolSpec, Role, TenantSpec } from '../resources/tenancy.js';
import { Id, Time } from '../values.js';
import { event } from './event.js';

const reason = z.string();

export const tenancyEvents = {
  PoolApplied: event('A pool was created or changed', { poolId: Id, spec: PoolSpec }),
  PoolDeleted: event('A pool was deleted', { poolId: Id }),
  ClusterApplied: event('A cluster was created or changed', { clusterId: Id, spec: ClusterSpec }),
  ClusterUnpinned: event('A cluster may be pinned anew', { clusterId: Id, reason }),
  ClusterDeleted: event('A cluster was deleted', { clusterId: Id }),
  AgentConnected: event("An agent became its cluster's active one", {
    clusterId: Id,
    clusterUid: z.string(),
    instance: Id,
    epoch: z.int(),
  }),
  TenantApplied: event('A tenant was created or changed', { tenantId: Id, spec: TenantSpec }),
  TenantDeleted: event('A tenant was deleted', { tenantId: Id }),
  ClassApplied: event('A class was created or changed; Pending claims that use it follow', {
    classId: Id,
    tenantId: Id,
    name: z.string(),
    shared: z.boolean(),
    managedBy: ManagedBy,
    home: Place.optional(),
    template: StoredTemplate,
  }),
  ClassMoved: event('A class followed its claims to another namespace', { classId: Id, to: Place }),
  ClassDeleted: event('A class was deleted', { classId: Id }),
  PrincipalCreated: event('A credential was made', {
    principalId: Id,
    name: z.string(),
    role: Role,
    tenantId: Id.optional(),
    clusterId: Id.optional(),
    poolIds: z.array(Id).optional(),
    expiresAt: Time.optional(),
  }),
  PrincipalRevoked: event('A credential was revoked', { principalId: Id, reason: reason.optional() }),
  LedgerHeld: event('Binding stopped, because the ledger may have lost events', {
    reason,
    lost: Head.optional().describe('A head that somebody saw, and that the ledger lacks'),
  }),
  LedgerRecovered: event('The ledger took in what the clusters showed, and the hold ended; agents connect anew', {
    reason,
    clusterIds: z.array(Id).describe('The clusters that were read'),
    leftOut: z.array(z.string()).describe('What they showed that could not be adopted'),
  }),
  LedgerResumed: event('An admin lifted the hold', { reason }),
};
