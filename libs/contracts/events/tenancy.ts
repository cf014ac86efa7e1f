import { z } from 'zod';
import { Head } from '../resources/agent.js';
import { ManagedBy, StoredTemplate } from '../resources/claim.js';
import { ClusterSpec, Place, PoolSpec, Role, TenantSpec } from '../resources/tenancy.js';
import { Id, Time } from '../values.js';
import { event, olderVersion } from './event.js';

const reason = z.string();

export const tenancyEvents = {
  PoolApplied: event({
    meaning: 'A pool was created or changed',
    data: { poolId: Id, spec: PoolSpec },
    version: 1,
    older: [],
    readers: 'staff',
    custody: 'none',
  }),
  PoolDeleted: event({
    meaning: 'A pool was deleted',
    data: { poolId: Id },
    version: 1,
    older: [],
    readers: 'staff',
    custody: 'none',
  }),
  ClusterApplied: event({
    meaning: 'A cluster was created or changed',
    data: { clusterId: Id, spec: ClusterSpec },
    version: 2,
    older: [
      olderVersion({ clusterId: Id, spec: ClusterSpec.pick({ name: true, hostSelector: true }) }, (data) => data),
    ],
    readers: 'staff',
    custody: 'none',
  }),
  ClusterUnpinned: event({
    meaning: 'A cluster may be pinned anew',
    data: { clusterId: Id, reason },
    version: 1,
    older: [],
    readers: 'staff',
    custody: 'none',
  }),
  ClusterDeleted: event({
    meaning: 'A cluster was deleted',
    data: { clusterId: Id },
    version: 1,
    older: [],
    readers: 'staff',
    custody: 'none',
  }),
  AgentConnected: event({
    meaning: "An agent became its cluster's active one",
    data: {
      clusterId: Id,
      clusterUid: z.string(),
      instance: Id,
      epoch: z.int(),
    },
    version: 1,
    older: [],
    readers: 'staff',
    custody: 'none',
  }),
  TenantApplied: event({
    meaning: 'A tenant was created or changed',
    data: { tenantId: Id, spec: TenantSpec },
    version: 1,
    older: [],
    readers: 'owner',
    custody: 'none',
  }),
  TenantDeleted: event({
    meaning: 'A tenant was deleted',
    data: { tenantId: Id },
    version: 1,
    older: [],
    readers: 'owner',
    custody: 'none',
  }),
  ClassApplied: event({
    meaning: 'A class was created or changed; Pending claims that use it follow',
    data: {
      classId: Id,
      tenantId: Id,
      name: z.string(),
      shared: z.boolean(),
      managedBy: ManagedBy,
      home: Place.optional(),
      template: StoredTemplate,
    },
    version: 1,
    older: [],
    readers: 'owner',
    custody: 'none',
  }),
  ClassMoved: event({
    meaning: 'A class followed its claims to another namespace',
    data: { classId: Id, to: Place },
    version: 1,
    older: [],
    readers: 'owner',
    custody: 'none',
  }),
  ClassDeleted: event({
    meaning: 'A class was deleted',
    data: { classId: Id },
    version: 1,
    older: [],
    readers: 'owner',
    custody: 'none',
  }),
  PrincipalCreated: event({
    meaning: 'A credential was made',
    data: {
      principalId: Id,
      name: z.string(),
      role: Role,
      tenantId: Id.optional(),
      clusterId: Id.optional(),
      poolIds: z.array(Id).optional(),
      expiresAt: Time.optional(),
    },
    version: 1,
    older: [],
    readers: 'owner',
    custody: 'none',
  }),
  PrincipalRevoked: event({
    meaning: 'A credential was revoked',
    data: { principalId: Id, reason: reason.optional() },
    version: 1,
    older: [],
    readers: 'owner',
    custody: 'none',
  }),
  LedgerHeld: event({
    meaning: 'Binding stopped, because the ledger may have lost events',
    data: {
      reason,
      lost: Head.optional().describe('A head that somebody saw, and that the ledger lacks'),
    },
    version: 1,
    older: [],
    readers: 'staff',
    custody: 'none',
  }),
  LedgerRecovered: event({
    meaning: 'The ledger took in what the clusters showed, and the hold ended; agents connect anew',
    data: {
      reason,
      clusterIds: z.array(Id).describe('The clusters that were read'),
      leftOut: z.array(z.string()).describe('What they showed that could not be adopted'),
    },
    version: 1,
    older: [],
    readers: 'staff',
    custody: 'none',
  }),
  LedgerResumed: event({
    meaning: 'An admin lifted the hold',
    data: { reason },
    version: 1,
    older: [],
    readers: 'staff',
    custody: 'none',
  }),
};
