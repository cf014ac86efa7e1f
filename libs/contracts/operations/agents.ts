import { z } from 'zod';
import { ErrorBody } from '../error-body.js';
import { limits } from '../limits.js';
import { DesiredClaim, ObjectUid, Reports, SetupItem, SignedHead } from '../resources/agent.js';
import { HostClass, ObjectRequest, Template } from '../resources/claim.js';
import { ForeignHost, NamedMachine, SeenHost } from '../resources/foreign-host.js';
import { Host } from '../resources/host.js';
import { ForeignHostsMode } from '../resources/tenancy.js';
import { DnsLabel, Id, Position, ShortName } from '../values.js';
import { command, dryRun, listOf, paging, query, waitMs } from './operation.js';

const roles = ['agent'] as const;

const cluster = DnsLabel.optional().describe("An agent's own principal leaves it out");
/** A superseded epoch is refused with FailedPrecondition, and `details.superseded`. */
const session = { cluster, epoch: z.int().min(1) };
const object = { ...session, namespace: DnsLabel, name: ShortName };

const ledger = {
  head: SignedHead,
  onHold: z.boolean().describe('The ledger, or this cluster alone, is on hold: change nothing in the cluster'),
};

export const agentOperations = {
  'agents.connect': command({
    summary: "Become the cluster's one active agent",
    route: 'POST /v1/agent/connect',
    roles,
    input: {
      cluster,
      instance: Id.describe('New for each term as leader'),
      clusterUid: ObjectUid.describe('The UID of kube-system'),
      seen: SignedHead.optional().describe('The last head that an agent of this cluster saw'),
    },
    output: z.object({ cluster: DnsLabel, epoch: z.int(), ...ledger }),
  }),
  'agents.desired': query({
    summary: "The cluster's claims in the order of their last change; waits up to waitMs for one after the cursor",
    route: 'POST /v1/agent/desired',
    roles,
    input: {
      ...session,
      cursor: z.string().max(64).optional().describe('Absent: from the start, which lists all'),
      setupPosition: Position.optional().describe('Return at once if the setup has changed since this position'),
      seen: SignedHead.optional(),
      limit: paging.limit,
      waitMs,
    },
    output: z.object({
      claims: z.array(DesiredClaim),
      skipped: z
        .array(z.object({ id: Id, message: z.string() }))
        .optional()
        .describe('Claims that cannot be shown, which hold up no other: leave their objects as they are'),
      cursor: z.string(),
      more: z.boolean(),
      setupPosition: Position.describe('Changes when agents.setup may have'),
      forcedPosition: Position.describe('Changes when a claim may have left this feed by force: list again'),
      ...ledger,
    }),
  }),
  'agents.setup': query({
    summary: "The cluster's tenant namespaces, the classes that live or arrive there, and its running moves",
    route: 'POST /v1/agent/setup',
    roles,
    input: { ...session, ...paging },
    output: listOf(SetupItem).extend({ setupPosition: Position, foreignHosts: ForeignHostsMode }),
  }),
  'agents.lookup': query({
    summary: 'Confirm by id what has become of a claim or a class',
    route: 'POST /v1/agent/lookup',
    roles,
    input: { ...session, id: Id },
    output: z.object({
      claim: DesiredClaim.optional().describe('If this cluster was ever told of it'),
      isClass: z.boolean().describe('The ledger has or had a class with this id'),
      ...ledger,
    }),
  }),
  'agents.hosts': query({
    summary: "The BMC details of hosts that this cluster's hand-off claims hold; others are left out",
    route: 'POST /v1/agent/hosts',
    roles,
    input: { ...session, ids: z.array(Id).max(limits.count), ...paging },
    output: listOf(Host),
  }),
  'agents.report': command({
    summary: 'Report what the cluster has done; each report stands alone, and one that is out of date changes nothing',
    route: 'POST /v1/agent/report',
    roles,
    input: { ...session, reports: Reports },
    output: z.object({
      refused: z.array(z.object({ index: z.int(), error: ErrorBody })),
    }),
  }),
  'agents.foreignHosts': query({
    summary: 'The BareMetalHosts of this cluster that the ledger knows of and did not place',
    route: 'POST /v1/agent/foreign-hosts',
    roles,
    input: { ...session, overdue: z.boolean().optional().describe('Only those whose admission is overdue'), ...paging },
    output: listOf(ForeignHost),
  }),
  'agents.reportHosts': command({
    summary: "Report the BareMetalHosts that are not the agent's own, as they come, change and go",
    route: 'POST /v1/agent/report-hosts',
    roles,
    input: {
      ...session,
      seen: z.array(SeenHost).max(limits.seenHosts).optional(),
      gone: z.array(NamedMachine).max(limits.seenHosts).optional(),
    },
    output: z.object({
      full: z.array(DnsLabel).describe('Namespaces that are at a limit, so that some reports were not taken'),
    }),
  }),
  'agents.admit': command({
    summary: 'Decide whether a BareMetalHost may name a machine, and if so keep others from naming it',
    route: 'POST /v1/agent/admit',
    roles,
    input: {
      cluster,
      ...SeenHost.shape,
      isNew: z.boolean().describe('It is being created, and not changed'),
      dryRun,
    },
    output: z.object({
      allowed: z.boolean(),
      message: z.string().optional().describe('Why it is refused, or would be if the cluster denied foreign hosts'),
    }),
  }),
  'agents.applyClaim': command({
    summary: "Create or update the claim of a BareMetalClaim object, as the namespace's tenant",
    route: 'POST /v1/agent/apply-claim',
    roles,
    input: {
      ...object,
      objectUid: ObjectUid,
      claimId: Id.optional().describe('The claim that the object is about; then none is created'),
      takeOver: z.boolean().optional().describe("Become that claim's owner, if it was adopted or has lost its object"),
      paused: z.boolean().optional().describe('A new claim starts paused'),
      request: ObjectRequest,
    },
    output: DesiredClaim,
  }),
  'agents.adoptClaim': command({
    summary: 'Adopt a claim that clusterctl has carried here',
    route: 'POST /v1/agent/adopt-claim',
    roles,
    input: { ...object, objectUid: ObjectUid, claimId: Id },
    output: DesiredClaim,
  }),
  'agents.applyClass': command({
    summary: "Create or update the class of a HostClass object, as the namespace's tenant",
    route: 'POST /v1/agent/apply-class',
    roles,
    input: { ...object, shared: z.boolean().optional(), template: Template },
    output: HostClass,
  }),
  'agents.deleteClass': command({
    summary: 'Delete the class of a HostClass object that is being deleted',
    route: 'POST /v1/agent/delete-class',
    roles,
    input: { ...session, namespace: DnsLabel, classId: Id },
    output: HostClass,
  }),
};
