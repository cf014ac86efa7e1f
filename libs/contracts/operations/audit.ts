import { z } from 'zod';
import {
  Bearer,
  Checkpoint,
  CustodyStep,
  Handover,
  HostCount,
  HostHolding,
  PastHost,
  UnwipedRetirement,
  Usage,
} from '../resources/audit.js';
import { Bmc, HostState, Mac, Serial } from '../resources/host.js';
import { DnsName, Duration, Id, LabelKey, Position, Time } from '../values.js';
import { listOf, paging, query } from './operation.js';

const staff = ['operator', 'auditor'] as const;
const readers = [...staff, 'tenant'] as const;

const nameOrId = DnsName.optional().describe('An id, or a name, which stands for everything that has borne it');

/** One of these names the machine, as it was known at the time asked about. */
const machine = {
  host: DnsName.optional().describe('A name or an id'),
  mac: Mac.optional(),
  bmc: Bmc.shape.address.describe('A BMC address in any spelling; a bare IP address finds all hosts behind it'),
  serial: Serial.optional().describe('The serial number of a machine or of a disk, in any case'),
};
const moment = {
  at: Time.optional().describe('After all events up to and including this time'),
  position: Position.optional().describe('After this event'),
};
const period = { since: Time.optional(), until: Time.optional().describe('Exclusive') };

export const auditOperations = {
  'audit.holders': query({
    summary: 'List who held a host, or what a claim held: at a moment, during a period, or ever',
    route: 'GET /v1/audit/holders',
    roles: readers,
    input: { ...machine, claim: nameOrId, tenant: nameOrId, ...moment, ...period, ...paging },
    output: listOf(HostHolding).extend({
      bearers: z
        .array(Bearer)
        .optional()
        .describe('Empty if the ledger knew no such host then; 200 at most; not shown to tenants'),
    }),
  }),
  'audit.custody': query({
    summary: "Tell a host's chain of custody; a name or address means its last bearer as of at, in the period, or now",
    route: 'GET /v1/audit/custody',
    roles: staff,
    input: { ...machine, at: moment.at, ...period, ...paging },
    output: listOf(CustodyStep).extend({
      host: z.object({ id: Id, name: z.string() }).describe('For a serial: the last host that had it'),
      bearers: z.array(Bearer).optional().describe('For a serial: each host that had it, and when'),
    }),
  }),
  'audit.handovers': query({
    summary:
      'List each change of tenant with no erasure or with the old BMC password, and hosts retired unwiped; a page may be empty',
    route: 'GET /v1/audit/handovers',
    roles: staff,
    input: { pool: nameOrId, tenant: nameOrId, ...period, ...paging },
    output: listOf(Handover).extend({
      retired: z
        .array(UnwipedRetirement)
        .describe('Hosts that were retired with no erasure. They count towards the limit'),
    }),
  }),
  'audit.snapshot': query({
    summary: 'Show the fleet, a pool or a tenant as it was at a time or position, without retired hosts',
    route: 'GET /v1/audit/snapshot',
    roles: readers,
    input: { ...moment, pool: nameOrId, tenant: nameOrId, state: HostState.optional(), ...paging },
    output: listOf(PastHost).extend({
      position: Position.describe('The last event that counts'),
      at: Time,
      totals: z.array(HostCount).optional().describe('Of all pages; on the first only'),
    }),
  }),
  'audit.usage': query({
    summary: 'Sum host-hours per tenant and pool for a period, and per label value or step of time if asked',
    route: 'GET /v1/audit/usage',
    roles: readers,
    input: {
      ...period,
      tenant: nameOrId,
      pool: nameOrId,
      label: LabelKey.optional(),
      step: Duration.optional().describe('Cut the period into buckets of this length from since, 1000 at most'),
      ...paging,
    },
    output: listOf(Usage).extend({
      since: Time,
      until: Time.describe('Never later than now'),
      hostHours: z.number().describe('Of all pages'),
    }),
  }),
  'audit.checkpoint': query({
    summary: "Get a signed statement of the ledger's last position and hash, to keep",
    route: 'GET /v1/audit/checkpoint',
    roles: [...readers, 'agent', 'provisioner'],
    input: {},
    output: Checkpoint,
  }),
};
