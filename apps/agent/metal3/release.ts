import { type Condition, conflict, type DesiredBinding, type Host } from '#contracts';
import { about } from '../claims/reports.js';
import { hasStatus } from '../kube/api.js';
import { kinds } from '../kube/kinds.js';
import { annotationOf, hasAnnotation, isDeleting } from '../kube/object.js';
import type { Placed } from '../ledger/desired.js';
import { condition } from '../reconciling/conditions.js';
import type { Scope } from '../reconciling/scope.js';
import { BLOCK_MOVE } from '../resources/names.js';
import { findHostObjects } from './find.js';
import {
  bindingLabels,
  COLLIDING,
  DETACHED,
  type HostObject,
  isInert,
  stateOf,
  UNHEALTHY,
  useOf,
  whileAtHome,
} from './host-object.js';
import { attempt, inWords, Obstacle } from './obstacle.js';
import { deleteSecrets } from './secrets.js';

/** From the API server itself: a host is given to somebody else on the strength of an object's absence. */
export async function listHostObjects(scope: Scope, namespace: string): Promise<HostObject[]> {
  try {
    return (await scope.api.list<HostObject>({ kind: kinds.host, namespace })).items;
  } catch (error) {
    if (hasStatus(error, 404)) return [];
    throw error;
  }
}

function busyWith(object: HostObject): string | undefined {
  const state = stateOf(object) ?? '';
  // Once its image is dropped, a provisioned host is about to be cleaned, unless Metal3 has let go of it.
  const isAboutTo = ['provisioning', 'provisioned'].includes(state) && !hasAnnotation(object, DETACHED);
  return useOf(object) ?? (state === 'deprovisioning' || isAboutTo ? 'is being deprovisioned' : undefined);
}

/** Never evicts: the provider is kept from taking the host, and the object is deleted once it is idle. */
async function retire(
  scope: Scope,
  placed: Placed,
  binding: DesiredBinding,
  host: Host,
  found: HostObject,
): Promise<void> {
  let object = found;
  if (!isInert(object) && !isDeleting(object)) {
    // clusterctl must not carry it off, or its absence would free a host that another cluster drives.
    const annotations = { ...UNHEALTHY, [BLOCK_MOVE]: '', ...whileAtHome(object, host) };
    object = await scope.hosts.mark(object, { labels: bindingLabels(placed, binding), annotations });
    const busy = busyWith(object);
    if (busy) throw new Obstacle('InUse', busy);
    // Metal3 sees to a deletion before an annotation, and would power off or wipe the other machine.
    if (annotationOf(object, DETACHED) === COLLIDING && object.status?.operationalStatus !== 'detached')
      throw new Obstacle(
        'BmcCollides',
        "waits for Metal3 to detach it, or for an operator to mend its BMC's name and end its maintenance",
      );
  }
  await scope.hosts.remove(object);
  if (object.metadata.finalizers?.length) throw new Obstacle('Deleting', 'waits for its BareMetalHost to be deleted');
}

async function letGo(scope: Scope, placed: Placed, binding: DesiredBinding): Promise<void> {
  const { hostId, bindingId } = binding;
  await scope.report({
    kind: 'letGo',
    ...about(placed),
    hostId,
    bindingId,
    deprovisioned: scope.witness.isClean(binding),
  });
  scope.witness.forget(binding);
  scope.hostRecords.forget(hostId);
}

/** Lets go of each releasing host that nothing here drives any more, and names what holds the others. */
export async function releaseHosts(scope: Scope, placed: Placed): Promise<Condition[]> {
  const { desired, placement } = placed;
  if (placement.releasing.length === 0) return [];
  const releasing = desired.bindings.filter(({ hostId }) => placement.releasing.includes(hostId));
  const { handOff } = scope.parts.settings;
  if (!desired.handOff || (!handOff && !releasing.some(({ handedOff }) => handedOff))) {
    await Promise.all(releasing.map((binding) => letGo(scope, placed, binding)));
    return [];
  }
  if (!handOff) return [condition('StillInUse', true, 'HandOffDisabled', "hand-off is off in this cluster's agent")];

  const obstacles: Obstacle[] = [];
  const records = await scope.hostRecords.of(releasing);
  if (records.length < releasing.length) {
    await scope.feed.lookUp(desired.claim.id);
    throw conflict(`claim ${desired.claim.name} has changed since it was read`);
  }
  await attempt(`namespace ${placement.namespace}`, obstacles, async () => {
    const find = findHostObjects(await listHostObjects(scope, placement.namespace));
    for (const [binding, host] of records) {
      await attempt(host.name, obstacles, async () => {
        const { own, other } = find(binding, host);
        if (other)
          throw new Obstacle('ForeignObject', `is driven by BareMetalHost ${other.metadata.name}; delete that`);
        const watched = own && scope.hosts.get(own.metadata);
        // What was done to the machine is known only as far as the watch has come.
        if (own && watched?.metadata.resourceVersion !== own.metadata.resourceVersion) {
          throw new Obstacle('InUse', busyWith(own) ?? 'is changing');
        }
        if (own) await retire(scope, placed, binding, host, own);
        // They go with their namespace, as does the agent's right to them.
        if (!scope.isClosed(placement.namespace)) await deleteSecrets(scope, placement.namespace, binding);
        await letGo(scope, placed, binding);
      });
    }
  });
  return obstacles[0] ? [condition('StillInUse', true, obstacles[0].reason, inWords(obstacles))] : [];
}
