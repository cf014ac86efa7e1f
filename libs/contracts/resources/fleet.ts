import { z } from 'zod';
import { DnsLabel, Id, Time } from '../values.js';
import { Template } from './claim.js';
import { Host, HostState } from './host.js';
import { PowerAction } from './power.js';

export const StateCounts = z.partialRecord(HostState, z.int());
export type StateCounts = z.infer<typeof StateCounts>;

export const Capacity = z.object({
  pool: DnsLabel,
  free: z.int().describe('Available, with no block'),
  total: z.int().optional(),
  states: StateCounts.optional(),
  inMaintenance: z.int().optional(),
  waitingClaims: z.int().describe('With a tenant: its own'),
  tenant: z
    .object({ held: z.int(), max: z.int().optional(), obtainable: z.int().describe('How many more it could get now') })
    .optional(),
});
export type Capacity = z.infer<typeof Capacity>;

export const AttentionKind = z.enum([
  'ClockFault',
  'LedgerOnHold',
  'ClusterOnHold',
  'Drift',
  'SilentAgent',
  'StuckRelease',
  'StuckMove',
  'StuckClaim',
  'HostFault',
  'UnsatisfiableClaim',
  'BookingAtRisk',
  'DrainBlocked',
  'LeaseEnding',
  'FailingSubscription',
  'DirtyHost',
  'QuarantinedHost',
]);
export type AttentionKind = z.infer<typeof AttentionKind>;

export const Attention = z.object({
  kind: AttentionKind,
  id: Id.optional(),
  name: z.string(),
  tenant: DnsLabel.optional(),
  since: Time.optional(),
  message: z.string(),
  command: z.string().describe('The command that frees it, or that shows more where none does yet'),
  role: z.enum(['admin', 'operator']).optional().describe('Who must run the command, if the caller may not'),
  orTenant: z.literal(true).optional().describe("With role: the item's tenant may run the command too"),
});
export type Attention = z.infer<typeof Attention>;

export const FleetStatus = z.object({
  pools: z.array(Capacity),
  attention: z
    .array(Attention)
    .describe('At most 100 of each kind, and fewer if they are long; attention.list has all'),
  attentionCounts: z.partialRecord(AttentionKind, z.int()),
});
export type FleetStatus = z.infer<typeof FleetStatus>;

export const HostGroup = z.object({
  value: z.string().optional().describe('Absent for the hosts that lack the label'),
  total: z.int(),
  states: StateCounts,
  tenants: z.record(z.string(), z.int()),
  inMaintenance: z.int(),
});
export type HostGroup = z.infer<typeof HostGroup>;

export const Task = z.object({
  action: z.enum(['bind', 'release', ...PowerAction.options]),
  id: Id.optional().describe('Of the power request, or of the request for a new set-up'),
  host: Host,
  parameters: Template.shape.parameters.describe('Of the claim, when the action is bind'),
  until: Time.optional().describe('Of a task that is taken: stop by then, since another worker may take it'),
});
export type Task = z.infer<typeof Task>;
