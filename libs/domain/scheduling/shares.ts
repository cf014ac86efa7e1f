import { limits } from '#contracts';
import { compareText } from '../collections/sorted-map.js';
import type { ClaimRecord } from '../model/records.js';
import type { State } from '../model/state.js';

/** A tenant's terms in a pool. One that may no longer draw on it has a cap of nothing. */
export function grantOf(state: State, tenantId: string, poolId: string): { max: number; weight: number } {
  const grant = state.tenants.get(tenantId)?.spec.pools.find((one) => one.poolId === poolId);
  return grant ? { max: grant.max ?? Infinity, weight: grant.weight } : { max: 0, weight: 1 };
}

/**
 * The hosts that count against a cap. Releasing ones do, since nobody else can have them. So do replaced ones past the
 * tenant's allowance.
 */
export const usedOf = ({ hostIndexes: { held, replaced } }: State, tenantId: string, poolId: string): number =>
  held.get(poolId, tenantId) + Math.max(0, replaced.get(poolId, tenantId) - limits.replacements);

/** How many more of the pool's hosts may go into quarantine on the tenant's account. */
export const quarantinesLeft = (state: State, tenantId: string, poolId: string): number =>
  limits.replacements - state.hostIndexes.quarantinedFor.get(poolId, tenantId);

/** No host would be set up for the tenant, so it gets none, with or without a cap. */
export const hasTooManyQuarantined = (state: State, tenantId: string, poolId: string): boolean =>
  quarantinesLeft(state, tenantId, poolId) <= 0 && state.pools.of(poolId).spec.provisioning === true;

/** How many more hosts the tenant may get. */
export const roomOf = (state: State, tenantId: string, poolId: string): number =>
  hasTooManyQuarantined(state, tenantId, poolId)
    ? 0
    : grantOf(state, tenantId, poolId).max - usedOf(state, tenantId, poolId);

export const shareOf = (state: State, { tenantId, poolId }: ClaimRecord): number =>
  state.hostIndexes.held.get(poolId, tenantId) / grantOf(state, tenantId, poolId).weight;

export const compareAge = (a: ClaimRecord, b: ClaimRecord): number =>
  (a.waits[0]?.position ?? 0) - (b.waits[0]?.position ?? 0) || compareText(a.id, b.id);

export const compareWithinTenant = (a: ClaimRecord, b: ClaimRecord): number =>
  (b.request.priority ?? 0) - (a.request.priority ?? 0) || compareAge(a, b);

/** Negative when `a` is served first. Priority counts only within a tenant, so it buys nothing against another. */
export const compareTurns = (state: State, a: ClaimRecord, b: ClaimRecord): number =>
  a.tenantId === b.tenantId ? compareWithinTenant(a, b) : shareOf(state, a) - shareOf(state, b) || compareAge(a, b);
