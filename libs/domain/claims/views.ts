import type { Claim, ClaimHost, Input } from '#contracts';
import { isOpen, isWaiting } from '../model/claim-facts.js';
import { found, lookUp, sees, tenantFor, tenantIfAny, type Ref } from '../model/lookup.js';
import { numbered, pageOf } from '../model/paging.js';
import type { Binding, ClaimRecord } from '../model/records.js';
import { byId, withNeeds, type Context, type Views } from '../model/rule.js';
import type { State } from '../model/state.js';
import { explain } from '../scheduling/explain.js';
import { inServiceOrder } from '../scheduling/service-order.js';
import { showPlace } from '../tenancy/clusters/views.js';
import { seesPool } from '../tenancy/pools/views.js';
import { personAt } from '../tenancy/principals/actors.js';
import { conditionsOf } from './conditions.js';

function showBinding(state: State, { hostId, ready, details, inUse, fault }: Binding): ClaimHost {
  const { name, spec } = state.hosts.of(hostId);
  return { id: hostId, name, bootMACAddress: spec.bootMACAddress, ready, details, inUse, fault };
}

export function showClaim(state: State, claim: ClaimRecord): Claim {
  const { request } = claim;
  const usedClass = claim.formerClass ?? state.classes.get(request.classId);
  const hosts: ClaimHost[] = [];
  const releasing: ClaimHost[] = [];
  for (const binding of claim.bindings) (binding.release ? releasing : hosts).push(showBinding(state, binding));
  return {
    id: claim.id,
    name: claim.name,
    tenant: state.tenants.of(claim.tenantId).name,
    phase: claim.phase,
    pool: state.pools.of(claim.poolId).name,
    count: request.count,
    selector: request.selector,
    minimum: request.minimum,
    hostNames: request.hostIds?.map((id) => state.hosts.of(id).name),
    spread: request.spread,
    together: request.together,
    lease: request.lease,
    maxWait: request.maxWait,
    startAt: request.startAt,
    preemptible: request.preemptible,
    priority: request.priority ?? 0,
    parameters: request.parameters,
    workloadCluster: request.workloadCluster,
    class: usedClass && { tenant: state.tenants.of(usedClass.tenantId).name, name: usedClass.name },
    target: claim.target && showPlace(state, claim.target),
    managedBy: claim.managedBy,
    createdBy: { name: claim.createdBy, identity: personAt(state, claim.createdBy, claim.createdPosition) },
    hosts,
    releasing: releasing.length > 0 ? releasing : undefined,
    waitingFor: claim.phase === 'Releasing' ? claim.placements.map((place) => showPlace(state, place)) : undefined,
    conditions: conditionsOf(state, claim),
    boundAt: claim.boundAt,
    expiresAt: claim.lease?.expiresAt,
    graceEndsAt: claim.lease?.grace?.until,
    preemptAt: claim.preemptAt,
    endedAt: claim.endedAt,
    endCause: claim.endCause,
    version: claim.version,
    createdAt: claim.createdAt,
  };
}

/** The claim that bears the name now, or else the last one that did and is still Releasing. */
export function claimNamed(state: State, tenantId: string, name: string): ClaimRecord | undefined {
  const prefix = `${tenantId} ${name} `;
  if (!state.claims.hasKeyUnder(prefix)) return undefined;
  let last: ClaimRecord | undefined;
  for (const claim of state.claims.live(prefix)) {
    if (isOpen(claim)) return claim;
    if (!last || claim.createdAt > last.createdAt) last = claim;
  }
  return last;
}

export function claimFor(state: State, ref: Ref & { tenant?: string }, context: Context): ClaimRecord {
  if (ref.id === undefined) {
    return found(
      'claim',
      ref,
      ref.name === undefined ? undefined : claimNamed(state, tenantFor(state, ref.tenant, context).id, ref.name),
    );
  }
  const tenant = tenantIfAny(state, ref.tenant, context);
  return lookUp(
    state.claims,
    'claim',
    ref,
    ({ tenantId }) => sees(context, tenantId) && (tenant?.id ?? tenantId) === tenantId,
  );
}

export interface ClaimFilter {
  tenantId?: string;
  poolId?: string;
  clusterId?: string;
}

export function claimFilter(state: State, input: Input<'claims.list'>, context: Context): ClaimFilter {
  const tenant = tenantIfAny(state, input.tenant, context);
  const hasCluster = ({ id }: { id: string }): boolean =>
    sees(context, undefined) || (tenant?.spec.namespaces.some(({ clusterId }) => clusterId === id) ?? false);
  return {
    tenantId: tenant?.id,
    poolId:
      input.pool && lookUp(state.pools, 'pool', { name: input.pool }, ({ id }) => seesPool(state, context, id)).id,
    clusterId: input.cluster && lookUp(state.clusters, 'cluster', { name: input.cluster }, hasCluster).id,
  };
}

export const claimViews = {
  'claims.get': withNeeds({ loadsEnded: byId }, (state, input, context) =>
    showClaim(state, claimFor(state, input, context)),
  ),
  'claims.explain': withNeeds({ loadsEnded: byId }, (state, input, context) =>
    explain(state, claimFor(state, input, context), context.now),
  ),
  /** The live ones; Released claims are in the database only. */
  'claims.list'(state, input, context) {
    const { tenantId, poolId, clusterId } = claimFilter(state, input, context);
    const matches = (claim: ClaimRecord): boolean =>
      (input.phase ?? claim.phase) === claim.phase &&
      (input.name ?? claim.name) === claim.name &&
      (poolId ?? claim.poolId) === claim.poolId &&
      (clusterId === undefined || clusterId === claim.target?.clusterId) &&
      (input.waiting === undefined || input.waiting === isWaiting(claim));
    const claims =
      input.order === 'service'
        ? numbered(inServiceOrder(state, [...state.claims.live(tenantId)].filter(isWaiting)), input)
        : state.claims.entries(tenantId, input.page);
    return pageOf(claims, input, (claim) => matches(claim) && showClaim(state, claim));
  },
} satisfies Views;
