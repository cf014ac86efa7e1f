import { type Capacity, HostState, type Pool, type StateCounts } from '#contracts';
import { lookUp, tenantIfAny } from '../../model/lookup.js';
import { pageOf } from '../../model/paging.js';
import type { PoolRecord, TenantRecord } from '../../model/records.js';
import type { Context, Views } from '../../model/rule.js';
import type { State } from '../../model/state.js';
import { grantOf, roomOf } from '../../scheduling/shares.js';

const LIVE_STATES = HostState.options.filter((state) => state !== 'Retired');

export const showPool = ({ id, spec, version, createdAt, deletedAt }: PoolRecord): Pool => ({
  id,
  ...spec,
  version,
  createdAt,
  deletedAt,
});

const hostCounts = (state: State, poolId: string): StateCounts =>
  Object.fromEntries(LIVE_STATES.map((hostState) => [hostState, state.hostIndexes.counts.get(poolId, hostState)]));

export const liveHostCount = (state: State, poolId: string): number =>
  Object.values(hostCounts(state, poolId)).reduce((sum, count) => sum + count, 0);

const isPoolOf = (state: State, tenant: TenantRecord, poolId: string): boolean =>
  tenant.spec.pools.some((grant) => grant.poolId === poolId) || state.claimIndexes.open.get(tenant.id, poolId) > 0;

export function seesPool(state: State, { principal }: Context, poolId: string): boolean {
  if (principal.tenantId) return isPoolOf(state, state.tenants.of(principal.tenantId), poolId);
  return principal.poolIds?.includes(poolId) ?? true;
}

/** For a tenant: only what it holds and could get, since the rest would tell of others. */
export function capacityOf(
  state: State,
  { id, name }: PoolRecord,
  tenant: TenantRecord | undefined,
): Capacity | undefined {
  const { counts, held } = state.hostIndexes;
  const free = counts.get(id, 'free');
  if (!tenant) {
    return {
      pool: name,
      free,
      total: liveHostCount(state, id),
      states: hostCounts(state, id),
      inMaintenance: counts.get(id, 'maintenance'),
      waitingClaims: state.claimIndexes.waiting.sum(id),
    };
  }
  if (!isPoolOf(state, tenant, id)) return undefined;
  const { max } = grantOf(state, tenant.id, id);
  return {
    pool: name,
    free,
    waitingClaims: state.claimIndexes.waiting.get(id, tenant.id),
    tenant: {
      held: held.get(id, tenant.id),
      max: max === Infinity ? undefined : max,
      obtainable: Math.max(0, Math.min(free, roomOf(state, tenant.id, id))),
    },
  };
}

export const poolViews = {
  'pools.get': (state, input, context) =>
    showPool(lookUp(state.pools, 'pool', input, ({ id }) => seesPool(state, context, id))),
  'pools.list': (state, input, context) =>
    pageOf(state.pools.entries('', input.page), input, (pool) => seesPool(state, context, pool.id) && showPool(pool)),
  'pools.capacity'(state, input, context) {
    const tenant = tenantIfAny(state, input.tenant, context);
    return pageOf(state.pools.entries('', input.page), input, (pool) => capacityOf(state, pool, tenant));
  },
} satisfies Views;
