import { type DesiredClaim, Id } from '#contracts';
import type { Entries } from '../../kube/metadata-patch.js';
import { declaresLabel, hasAnnotation, labelOf } from '../../kube/object.js';
import type { Placed } from '../../ledger/desired.js';
import { BLOCK_MOVE, CLAIM_ID, CLUSTER_NAME, MANAGED, MOVE, POOL, TENANT } from '../../kube/names.js';
import type { ClaimObject, ClaimSpec } from '../../kube/schemas.js';

/** The status comes first, since only the agent writes it. A copy made by clusterctl has only the label. */
export const claimIdOf = (object: ClaimObject): string | undefined =>
  object.status?.claimId ?? Id.safeParse(labelOf(object, CLAIM_ID)).data;

/** The object's spec is the truth, and not the ledger's. */
export const objectOwns = ({ desired, placement }: Placed): boolean =>
  desired.claim.managedBy === 'object' && (placement.intent === 'show' || placement.intent === 'release');

/** clusterctl may move it, or has just done so: it has the `move` label and no `block-move` annotation. */
export const isMovable = (object: ClaimObject | undefined): boolean =>
  labelOf(object, MOVE) !== undefined && !hasAnnotation(object, BLOCK_MOVE);

/** Whether the object is this claim's mirror or owner. */
export function standsFor(object: ClaimObject, placed: Placed): boolean {
  if (object.metadata.uid === placed.placement.objectUid) return true;
  // clusterctl has brought the claim back before this cluster had let go of it.
  if (placed.placement.intent === 'withdraw' && !object.status?.claimId && isMovable(object)) return false;
  return !objectOwns(placed) && claimIdOf(object) === placed.desired.claim.id;
}

export function specOf({ desired: { claim }, placement }: Placed): ClaimSpec {
  const { count, pool, selector, minimum, spread, together, lease, parameters, hostNames, priority, maxWait } = claim;
  const used = placement.class;
  return {
    ...{ count, pool, selector, minimum, spread, together, lease, parameters, hostNames, maxWait },
    priority: priority || undefined,
    startAt: claim.startAt,
    preemptible: claim.preemptible,
    clusterName: claim.workloadCluster,
    classRef: used && {
      name: used.name,
      namespace: used.namespace === placement.namespace ? undefined : used.namespace,
    },
  };
}

const derivedLabels = ({ claim }: DesiredClaim): Entries => ({
  [TENANT]: claim.tenant,
  [CLAIM_ID]: claim.id,
  [POOL]: claim.pool,
  [CLUSTER_NAME]: claim.workloadCluster,
});

export const mirrorLabels = (desired: DesiredClaim): Entries => ({ ...derivedLabels(desired), ...MANAGED });

/** A label that the manifest sets is left alone, since its tool would set it back. No decision depends on it. */
export const ownerLabels = (desired: DesiredClaim, object: ClaimObject): Entries =>
  Object.fromEntries(Object.entries(derivedLabels(desired)).filter(([key]) => !declaresLabel(object, key)));
