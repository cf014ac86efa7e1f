import { type DesiredClaim, Id } from '#contracts';
import type { Entries } from '../kube/collection.js';
import { declaresLabel, hasAnnotation, labelOf } from '../kube/object.js';
import type { Placed } from '../ledger/desired.js';
import { BLOCK_MOVE, CLAIM_ID, CLUSTER_NAME, MANAGED, MOVE, POOL, TENANT } from '../resources/names.js';
import type { ClaimObject, ClaimSpec } from '../resources/schemas.js';

/** Only the agent writes the status, so that counts for more than a label. A copy has the label alone. */
export const claimIdOf = (object: ClaimObject): string | undefined =>
  object.status?.claimId ?? Id.safeParse(labelOf(object, CLAIM_ID)).data;

/** The object's spec is the truth, and not the ledger's. */
export const objectOwns = ({ desired, placement }: Placed): boolean =>
  desired.claim.managedBy === 'object' && (placement.intent === 'show' || placement.intent === 'release');

/** Marked for clusterctl, and with the block lifted. */
export const isCarried = (object: ClaimObject | undefined): boolean =>
  labelOf(object, MOVE) !== undefined && !hasAnnotation(object, BLOCK_MOVE);

export function standsFor(object: ClaimObject, placed: Placed): boolean {
  if (object.metadata.uid === placed.placement.objectUid) return true;
  // clusterctl has brought the claim back before this cluster had let go of it.
  if (placed.placement.intent === 'withdraw' && !object.status?.claimId && isCarried(object)) return false;
  return !objectOwns(placed) && claimIdOf(object) === placed.desired.claim.id;
}

export function specOf({ desired: { claim }, placement }: Placed): ClaimSpec {
  const { count, pool, selector, minimum, spread, together, lease, parameters, hostNames, priority, maxWait } = claim;
  const used = placement.class;
  return {
    ...{ count, pool, selector, minimum, spread, together, lease, parameters, hostNames, maxWait },
    priority: priority || undefined,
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

/** A label that the manifest sets is left to its tool: nothing is decided by it. */
export const ownerLabels = (desired: DesiredClaim, object: ClaimObject): Entries =>
  Object.fromEntries(Object.entries(derivedLabels(desired)).filter(([key]) => !declaresLabel(object, key)));
