import { z } from 'zod';
import { EndCause, StoredRequest } from '../resources/claim.js';
import { Cleaning, Place } from '../resources/tenancy.js';
import { Condition, Id, Time } from '../values.js';
import { event } from './event.js';

const claimId = Id;
const moveId = Id;
const hostIds = z.array(Id);
const reason = z.string();
const objectUid = z.string();

const freed = z.array(z.strictObject({ hostId: Id, state: z.enum(['Available', 'Dirty', 'Quarantined']) }));

export const claimEvents = {
  ClaimRequested: event('A tenant asked for hosts', {
    claimId,
    tenantId: Id,
    name: z.string(),
    request: StoredRequest,
    target: Place.optional(),
    handOff: z.boolean().optional(),
    objectUid: objectUid.optional().describe('The Kubernetes object that owns the spec'),
  }),
  ClaimUpdated: event("A claim's request changed; the event has all of it", { claimId, request: StoredRequest }),
  ClaimBound: event('A claim got hosts, under the cleaning rule that their pool had then', {
    claimId,
    bindingId: Id,
    hostIds,
    cleaning: Cleaning,
    provisioning: z.boolean().optional(),
    expiresAt: Time.optional(),
    adopted: z.boolean().optional().describe('The tenant was already running on them'),
    reason: reason.optional(),
  }),
  ClaimLeaseChanged: event('The lease was renewed, shortened or removed', { claimId, expiresAt: Time.optional() }),
  ClaimLeaseEnding: event('The lease is about to end', { claimId }),
  ClaimGrowthAbandoned: event('An addition waited too long, so the count went back', { claimId, count: z.int() }),
  ClaimKeepingStarted: event('Freed hosts are kept for this claim', { claimId, until: Time }),
  ClaimKeepingLapsed: event('Hosts are no longer kept for this claim', { claimId }),
  ClaimHostsShed: event('Hosts of a live claim became Releasing', {
    claimId,
    hostIds,
    cause: z.enum(['Shrunk', 'Replaced', 'ProvisioningFailed', 'Recovered']),
  }),
  ClaimEnded: event('A claim and its hosts became Releasing', { claimId, cause: EndCause, reason: reason.optional() }),
  ClusterLetGo: event('A namespace no longer shows or drives these hosts', {
    claimId,
    place: Place,
    hostIds,
    deprovisioned: z.boolean().optional().describe('The agent saw Metal3 clean them'),
    gone: z.boolean().optional().describe('Nothing of the claim is left there'),
  }),
  ReleaseForced: event('An admin let go in the name of the clusters', {
    claimId,
    hostIds,
    gone: z.boolean().optional().describe('Of the whole claim'),
    reason,
  }),
  HostsReleased: event('Every cluster has let go of these hosts', { claimId, hosts: freed }),
  ClaimReleased: event('Every cluster has let go of the claim and of its last hosts', { claimId, hosts: freed }),
  HostHandedOff: event('A BareMetalHost exists for the host', { claimId, hostId: Id }),
  HostUseChanged: event('Something began or ceased to consume the host', { claimId, hostId: Id, inUse: z.boolean() }),
  ClaimConditionsReported: event('An agent said what is wrong with the claim in a namespace', {
    claimId,
    place: Place,
    conditions: z.array(Condition),
  }),
  ClaimPaused: event('The claim or its Cluster was paused', { claimId }),
  ClaimResumed: event('That pause ended', { claimId }),
  ClaimTakenOver: event('A Kubernetes object became the owner of the spec', { claimId, objectUid }),
  ClaimOpenedForMove: event('clusterctl may carry the claim away', { claimId }),
  ClaimClosedForMove: event('The claim stays where it is', { claimId, reason: reason.optional() }),
  ClaimMoved: event('The cluster that clusterctl carried the claim to adopted it', { claimId, to: Place, objectUid }),
  ClaimArrived: event('The target of a move shows the claim', { claimId, place: Place, objectUid }),
  MoveStarted: event("A namespace's claims were paused, and its target was told of them", {
    moveId,
    tenantId: Id,
    from: Place,
    to: Place,
    claimIds: z.array(Id),
    classIds: z.array(Id).describe('The classes that change their home'),
    copiedClassIds: z.array(Id),
  }),
  MoveSwitched: event('The target has everything, and is now the home of the claims', { moveId }),
  MoveFinished: event('The source is clear, and the claims resume', {
    moveId,
    reason: reason.optional().describe('An admin finished it without the source'),
  }),
  MoveAborted: event('The claims resume in the source, and the target removes its copies', {
    moveId,
    reason: reason.optional(),
  }),
};
