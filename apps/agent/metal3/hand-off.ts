import type { Condition, DesiredBinding, Host } from '#contracts';
import { about } from '../claims/reports.js';
import { annotationOf, isDeleting, labelOf } from '../kube/object.js';
import type { Placed } from '../ledger/desired.js';
import { condition } from '../reconciling/conditions.js';
import type { Scope } from '../reconciling/scope.js';
import { MANAGED, MANAGED_BY } from '../resources/names.js';
import { findHostObjects } from './find.js';
import {
  bindingLabels,
  COLLIDING,
  CONFIRMED,
  DETACHED,
  hasAddress,
  type HostObject,
  isInert,
  NEW,
  PAUSED,
  unreleased,
  useOf,
  whileAtHome,
} from './host-object.js';
import { copiedMarks, newHostObject } from './new-host.js';
import { attempt, inWords, Obstacle } from './obstacle.js';
import { listHostObjects } from './release.js';
import { copySecrets, CREDENTIALS_VERSION, readOriginals } from './secrets.js';

interface Held {
  placed: Placed;
  binding: DesiredBinding;
  host: Host;
}

const versionOf = ({ bmc }: Host): string => String(bmc?.credentialsVersion ?? 0);

/** The ledger's present word on the binding, which it gives only to the active agent. */
async function confirmed(scope: Scope, { placed, binding }: Held): Promise<DesiredBinding | undefined> {
  const now = await scope.feed.lookUp(placed.desired.claim.id);
  const here = now?.placements.find(({ namespace }) => namespace === placed.placement.namespace);
  if (here?.intent !== 'show' || here.releasing.includes(binding.hostId)) return undefined;
  return now?.bindings.find(({ hostId, bindingId }) => hostId === binding.hostId && bindingId === binding.bindingId);
}

/**
 * A superseded agent can still create an object, even after the real one has run and vanished. So an object is
 * marked as the one before the ledger hears of it, and one that turns up later is deleted.
 */
async function activate(scope: Scope, held: Held, inert: HostObject): Promise<void> {
  const { placed, binding, host } = held;
  const { hostId, bindingId } = binding;
  let object = inert;
  if (annotationOf(object, PAUSED) === NEW) {
    const now = await confirmed(scope, held);
    if (!now || now.handedOff) return scope.hosts.remove(object);
    await copySecrets(scope, object, await readOriginals(scope, host), bindingLabels(placed, binding));
    object = await scope.hosts.mark(object, {
      annotations: { [PAUSED]: CONFIRMED, [CREDENTIALS_VERSION]: versionOf(host) },
    });
  }
  await scope.report({ kind: 'handedOff', ...about(placed), hostId, bindingId });
  if ((await confirmed(scope, held))?.handedOff)
    await scope.hosts.mark(object, { annotations: { [PAUSED]: undefined } });
}

function checkNoCollision({ bmcCollides }: Host): void {
  if (bmcCollides)
    throw new Obstacle('BmcCollides', "is kept from Metal3, since its BMC's name has led to another host");
}

async function reportUse(scope: Scope, { placed, binding }: Held, object: HostObject): Promise<void> {
  const { hostId, bindingId } = binding;
  const inUse = useOf(object) !== undefined || object.spec?.externallyProvisioned === true;
  if (inUse !== (placed.desired.claim.hosts.find(({ id }) => id === hostId)?.inUse ?? false)) {
    await scope.report({ kind: 'inUse', ...about(placed), hostId, bindingId, inUse });
  }
}

/** Changes our own metadata and Secrets, and nothing else. An object that was there before us gets only our labels. */
async function tend(scope: Scope, held: Held, found: HostObject): Promise<void> {
  const { placed, binding, host } = held;
  const { hostId, bindingId } = binding;
  const ours = bindingLabels(placed, binding);
  const isOurs = labelOf(found, MANAGED_BY) === MANAGED[MANAGED_BY];
  const { labels, annotations } = isOurs ? copiedMarks(host, ours, found) : { labels: ours, annotations: {} };
  const object = await scope.hosts.mark(found, {
    labels,
    annotations: { ...annotations, ...unreleased(found, binding), ...whileAtHome(found, host) },
  });
  if (!binding.handedOff) await scope.report({ kind: 'handedOff', ...about(placed), hostId, bindingId });
  await reportUse(scope, held, object);
  checkNoCollision(host);
  if (isOurs && annotationOf(object, CREDENTIALS_VERSION) !== versionOf(host)) {
    await copySecrets(scope, object, await readOriginals(scope, host), ours);
    await scope.hosts.mark(object, { annotations: { [CREDENTIALS_VERSION]: versionOf(host) } });
  }
  const mac = object.spec?.bootMACAddress?.toLowerCase();
  if (mac && host.bootMACAddress && mac !== host.bootMACAddress) {
    throw new Obstacle('HostChanged', 'has a new boot MAC address, which its BareMetalHost cannot be given');
  }
  const mustAgree = isOurs || annotationOf(object, DETACHED) === COLLIDING;
  if (mustAgree && !hasAddress(object, host.bmc)) {
    throw new Obstacle(
      'HostChanged',
      'has a new BMC address, which its BareMetalHost can be given only while detached',
    );
  }
}

async function handOff(
  scope: Scope,
  held: Held,
  own: HostObject | undefined,
  other: HostObject | undefined,
): Promise<void> {
  const { placed, binding, host } = held;
  const { namespace } = placed.placement;
  if (own && isDeleting(own)) throw new Obstacle('HostMissing', 'has a BareMetalHost that is being deleted');
  if (own && !isInert(own)) return tend(scope, held, own);
  checkNoCollision(host);
  if (own) return activate(scope, held, own);
  // A fresh object would have Metal3 reboot or wipe whatever runs on the machine.
  if (binding.handedOff) throw new Obstacle('HostMissing', 'has no BareMetalHost any more, and is given no new one');
  const inTheWay = other ?? scope.hosts.get({ namespace, name: host.name });
  if (inTheWay) throw new Obstacle('ForeignObject', `has another BareMetalHost in its way: ${inTheWay.metadata.name}`);
  await readOriginals(scope, host);
  await activate(scope, held, await scope.hosts.create(newHostObject(namespace, host, bindingLabels(placed, binding))));
}

function boundHosts(scope: Scope, { desired }: Placed): Promise<[DesiredBinding, Host][]> {
  const bound = new Set(desired.claim.hosts.map(({ id }) => id));
  return scope.hostRecords.of(desired.bindings.filter(({ hostId }) => bound.has(hostId)));
}

/** Before a shrink, since the ledger sheds the hosts that it takes for idle. */
export async function reportUseAfresh(scope: Scope, placed: Placed): Promise<void> {
  if (!placed.desired.handOff || !scope.parts.settings.handOff) return;
  const find = findHostObjects(await listHostObjects(scope, placed.placement.namespace));
  for (const [binding, host] of await boundHosts(scope, placed)) {
    const { own } = find(binding, host);
    if (own) await reportUse(scope, { placed, binding, host }, own);
  }
}

/** Gives each bound host of a claim its BareMetalHost, and says what stands in the way. */
export async function handOffHosts(scope: Scope, placed: Placed): Promise<Condition[]> {
  const { desired, placement } = placed;
  if (!desired.handOff || placement.intent !== 'show' || desired.claim.hosts.length === 0) return [];
  const problem = (reason: string, message: string): Condition[] => [condition('HandedOff', false, reason, message)];
  if (!scope.parts.settings.handOff) return problem('HandOffDisabled', "hand-off is off in this cluster's agent");
  if (!scope.hosts.installed) return problem('Metal3Missing', 'the cluster has no BareMetalHost CRD');
  if (scope.isClosed(placement.namespace)) return [];

  const records = await boundHosts(scope, placed);
  const find = findHostObjects(scope.hosts.in(placement.namespace));
  const obstacles: Obstacle[] = [];
  for (const [binding, host] of records) {
    const { own, other } = find(binding, host);
    await attempt(host.name, obstacles, () => handOff(scope, { placed, binding, host }, own, other));
  }
  return obstacles[0] ? problem(obstacles[0].reason, inWords(obstacles)) : [];
}
