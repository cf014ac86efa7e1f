import type { DesiredBinding } from '#contracts';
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

export function findHostObjects(objects: HostObject[]): Finder {
  const labelled = new Map(objects.map((one) => [`${labelOf(one, HOST_ID)} ${labelOf(one, BINDING_ID)}`, one]));
  return (binding, host) => {
    const own = labelled.get(`${binding.hostId} ${binding.bindingId}`);
    if (own) return { own };
    const match = objects.find((object) => drives(object, host));
    if (!match) return {};
    const isFree = (labelOf(match, HOST_ID) ?? binding.hostId) === binding.hostId && !isInert(match);
    return binding.handedOff && isFree ? { own: match } : { other: match };
  };
}
