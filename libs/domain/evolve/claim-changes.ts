import { needOf, placeOf, samePlace } from '../state/facts.js';
import type { Binding, ClaimRecord, Placement } from '../state/records.js';
import type { State } from '../state/state.js';
import { revised, type Stamp, touched } from './stamp.js';

/** Keeps `waiting` and `metCount` true to the claim's count and hosts. */
export function withWaiting(claim: ClaimRecord, { at, position }: Stamp): ClaimRecord {
  const { count } = claim.request;
  if (needOf(claim) > 0) {
    return { ...claim, waiting: claim.waiting ?? { since: at, position }, metCount: Math.min(claim.metCount, count) };
  }
  return { ...claim, waiting: undefined, metCount: count };
}

export function changeClaim(state: State, claimId: string, stamp: Stamp, changes: Partial<ClaimRecord>): void {
  state.put(withWaiting(revised(state.claims.of(claimId), stamp, changes), stamp));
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
  state.put(touched(claim, stamp, { bindings }));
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
