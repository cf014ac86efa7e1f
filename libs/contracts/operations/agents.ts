import { z } from 'zod';
import { ErrorBody } from '../error-body.js';
import { limits } from '../limits.js';
import { DesiredClaim, Head, ObjectUid, Reports, SetupItem } from '../resources/agent.js';
import { HostClass, ObjectRequest, Template } from '../resources/claim.js';
import { Host } from '../resources/host.js';
import { DnsLabel, Id, Position, ShortName } from '../values.js';
import { command, listOf, paging, query, waitMs } from './operation.js';

const roles = ['agent'] as const;

const cluster = DnsLabel.optional().describe("An agent's own principal leaves it out");
/** A superseded epoch is refused with FailedPrecondition, and `details.superseded`. */
const session = { cluster, epoch: z.int().min(1) };
const object = { ...session, namespace: DnsLabel, name: ShortName };

const ledger = {
  head: Head,
  onHold: z.boolean().describe('The ledger may have lost events: change nothing in the cluster'),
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
      seen: Head.optional().describe('The last head that an agent of this cluster saw'),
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
      setupPosition: Position.optional().describe('Return at once if the setup is no longer at this position'),
      seen: Head.optional(),
      limit: paging.limit,
      waitMs,
    },
    output: z.object({
      claims: z.array(DesiredClaim),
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
    output: listOf(SetupItem).extend({ setupPosition: Position }),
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
