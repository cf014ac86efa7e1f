import type { Host } from '#contracts';
import type { Entries } from '../../kube/metadata-patch.js';
import { annotationOf } from '../../kube/object.js';
import type { HostObject } from '../../kube/schemas.js';
import { COLLIDING, DETACHED, FOREIGN, hasAddress, MOVING, undoParking, unhealthyMarks } from './host-object.js';
import { useOf } from './use.js';

/** A BareMetalHost that the ledger did not place names the host's machine. */
export const isSeenElsewhere = ({ blocks }: Host): boolean => blocks.some(({ cause }) => cause === 'ForeignHost');

type Why = typeof COLLIDING | typeof FOREIGN | undefined;

/**
 * Why Metal3 must keep off a bound host's machine, if it must. A collision lasts while the object has an address that
 * the ledger has corrected. A host that its holder runs on stays attached, unless it was taken only after the detachment.
 */
export function whyKeepOff(object: HostObject, host: Host): Why {
  const detached = annotationOf(object, DETACHED);
  if (host.bmcCollides || (detached === COLLIDING && !hasAddress(object, host.bmc))) return COLLIDING;
  return isSeenElsewhere(host) && (detached === FOREIGN || !useOf(object)) ? FOREIGN : undefined;
}

/** The same for a releasing host, whose holder's leaving would start a wipe. */
export const whyKeepOffReleasing = (object: HostObject, host: Host): Why =>
  whyKeepOff(object, host) ?? (isSeenElsewhere(host) ? FOREIGN : undefined);

/** The annotations of an object that no move has parked. */
export function detachAnnotations(object: HostObject, why: Why): Entries {
  const isOursToSet = [undefined, MOVING, COLLIDING, FOREIGN].includes(annotationOf(object, DETACHED));
  return { ...undoParking(object), ...(isOursToSet && { [DETACHED]: why }) };
}

/** The provider would choose a detached host, so that is marked unhealthy too. */
export const keepOffAnnotations = (object: HostObject, why: Why): Entries => ({
  ...detachAnnotations(object, why),
  ...unhealthyMarks(object, why),
});
