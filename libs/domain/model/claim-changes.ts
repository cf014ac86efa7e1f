import { needOf, placeOf, samePlace } from './facts.js';
import type { Binding, ClaimRecord, Placement } from './records.js';
import { type Stamp, updated, withNewVersion } from './stamp.js';
import type { State } from './state.js';

/** Makes `waiting` and `metCount` true to the count and hosts of a record that is not yet in the state. */
export function withWaiting(claim: ClaimRecord, { at, position }: Stamp): ClaimRecord {
  const need = Math.max(0, needOf(claim));
  const { count } = claim.request;
  claim.waiting = need > 0 ? (claim.waiting ?? { since: at, position }) : undefined;
  // Never below what it holds, though a recovery can give it hosts without meeting any count.
  claim.metCount = Math.max(count - need, Math.min(claim.metCount, count));
  return claim;
}

export function changeClaim(state: State, claimId: string, stamp: Stamp, changes: Partial<ClaimRecord>): void {
  state.put(withWaiting(withNewVersion(state.claims.of(claimId), stamp, changes), stamp));
}

export function changeBinding(
  state: State,
  claimId: string,
  hostId: string,
  stamp: Stamp,
  changes: Partial<Binding>,
): void {
  const claim = state.claims.of(claimId);
  const bindings = claim.bindings.map((binding) => (binding.hostId === hostId ? { ...binding, ...changes } : binding));
  state.put(updated(claim, stamp, { bindings }));
}

export const changedPlacement = (
  claim: Pick<ClaimRecord, 'placements'>,
  place: Pick<Placement, 'clusterId' | 'namespace'> | undefined,
  changes: Partial<Placement>,
): Placement[] => claim.placements.map((one) => (samePlace(one, place) ? { ...one, ...changes } : one));

/** The claim's fields once one more namespace is told of it. That namespace must then let go of releasing hosts too. */
export function told(
  claim: ClaimRecord,
  placement: Placement,
): Pick<ClaimRecord, 'placements' | 'toldClusterIds' | 'bindings'> {
  const others = <P extends Pick<Placement, 'clusterId' | 'namespace'>>(places: P[]): P[] =>
    places.filter((place) => !samePlace(place, placement));
  return {
    placements: [...others(claim.placements), placement],
    toldClusterIds: [...new Set([...claim.toldClusterIds, placement.clusterId])],
    bindings: claim.bindings.map(({ release, ...binding }) =>
      release
        ? { ...binding, release: { ...release, waitingFor: [...others(release.waitingFor), placeOf(placement)] } }
        : binding,
    ),
  };
}
