import type { DesiredBinding } from '#contracts';
import { hasAnnotation, isDeleting, labelOf } from '../../kube/object.js';
import { BINDING_ID, HOST_ID } from '../../kube/names.js';
import type { HostObject } from '../../kube/schemas.js';
import { DETACHED, stateOf } from './host-object.js';
import { runsSomething } from './use.js';

/** Cleaning destroys a software RAID, which Metal3 then builds again in `preparing`. */
const IDLE = ['available', 'ready', 'preparing'];

const cleans = (object: HostObject): boolean =>
  object.spec?.automatedCleaningMode !== 'disabled' && !hasAnnotation(object, DETACHED) && !isDeleting(object);

const mayRunSomething = (object: HostObject): boolean =>
  runsSomething(object) || ![...IDLE, 'powering off before delete', 'deleting'].includes(stateOf(object) ?? '');

/**
 * Deleting a BareMetalHost can skip cleaning. So a host counts as cleaned only if one unbroken watch saw a
 * whole deprovisioning with cleaning on, and nothing put on the machine since. This is kept in memory and not on the
 * object, which a tenant can write to.
 */
export class DeprovisionTracker {
  readonly #seen = new Map<string, 'cleaning' | 'clean'>();

  observe(before: HostObject | undefined, after: HostObject | undefined, gap: boolean): void {
    const key = `${labelOf(before, HOST_ID)} ${labelOf(before, BINDING_ID)}`;
    const known = this.#seen.get(key);
    if (!after && !gap) return;
    this.#seen.delete(key);
    if (!before || !after || gap || !labelOf(after, BINDING_ID)) return;
    if (stateOf(after) === 'deprovisioning') {
      const isUnbroken = stateOf(before) !== 'deprovisioning' || known === 'cleaning';
      if (isUnbroken && cleans(after)) this.#seen.set(key, 'cleaning');
    } else if (!mayRunSomething(after)) {
      const hasFinished = known === 'cleaning' && cleans(after) && !after.status?.errorType;
      if (hasFinished || known === 'clean') this.#seen.set(key, 'clean');
    }
  }

  isClean({ hostId, bindingId }: DesiredBinding): boolean {
    return this.#seen.get(`${hostId} ${bindingId}`) === 'clean';
  }

  forget({ hostId, bindingId }: DesiredBinding): void {
    this.#seen.delete(`${hostId} ${bindingId}`);
  }
}
