import type { DesiredBinding, DesiredClaim } from '#contracts';
import { labelOf } from '../../kube/object.js';
import { BINDING_ID, HOST_ID } from '../../kube/names.js';
import type { HostObject } from '../../kube/schemas.js';
import { drives, isInert, type Machine } from './host-object.js';

export interface Found {
  /** The binding's object: labelled as such, or there before the claim adopted the host, or stripped of its labels. */
  own?: HostObject;
  /** An object for the same machine that is not the binding's. */
  other?: HostObject;
}

type Finder = (binding: DesiredBinding, host: Machine) => Found;

export function findHostObjects(objects: HostObject[], { adopted }: Pick<DesiredClaim, 'adopted'>): Finder {
  const labelled = new Map(objects.map((one) => [`${labelOf(one, HOST_ID)} ${labelOf(one, BINDING_ID)}`, one]));
  return (binding, host) => {
    const own = labelled.get(`${binding.hostId} ${binding.bindingId}`);
    if (own) return { own };
    const matches = objects.filter((object) => drives(object, host));
    const named = matches.find(({ metadata }) => metadata.name === (host.origin?.name ?? host.name));
    const match = named ?? matches[0];
    if (!match) return {};
    // Only an adoption that recorded no origin leaves the object's name unknown.
    const isExpected = named !== undefined || (adopted && !host.origin);
    const isFree = (labelOf(match, HOST_ID) ?? binding.hostId) === binding.hostId && !isInert(match);
    return binding.handedOff && isExpected && isFree ? { own: match } : { other: match };
  };
}
