import type { DesiredBinding } from '#contracts';
import type { Placed } from './desired.js';

interface AboutClaim {
  claimId: string;
  namespace: string;
}

/** The fields by which a report names its claim. */
export const aboutClaim = ({ desired, placement }: Placed): AboutClaim => ({
  claimId: desired.claim.id,
  namespace: placement.namespace,
});

export const aboutBinding = (
  placed: Placed,
  { hostId, bindingId }: DesiredBinding,
): AboutClaim & { hostId: string; bindingId: string } => ({ ...aboutClaim(placed), hostId, bindingId });
