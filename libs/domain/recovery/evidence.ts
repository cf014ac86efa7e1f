import type { ClaimHost, DrivenHost, Place, ShownClaim, Survey } from '#contracts';
import { groupBy } from '../collections/group-by.js';
import { conflictOf } from '../hosts/conflicts.js';
import { hostSpec } from '../hosts/spec.js';
import { isOpen, moveIdOf, placementAt, samePlace } from '../model/facts.js';
import { lookUp } from '../model/lookup.js';
import type { State } from '../model/state.js';
import { placeText } from '../tenancy/clusters/views.js';

export interface ObservedHost extends ClaimHost {
  /** Its BareMetalHost. */
  driven?: DrivenHost;
  /** The claim has given it up, and only its BareMetalHost is left. */
  releasing: boolean;
}

/** One claim, as the cluster that is its home shows it. */
export interface ObservedClaim {
  shown: ShownClaim;
  place: Place;
  hosts: ObservedHost[];
}

export interface Evidence {
  surveyed: ReadonlySet<string>;
  /** By claim id. No two have a host in common, and each can be adopted. */
  observedClaims: Map<string, ObservedClaim>;
  /** Claims and hosts that some cluster shows, adoptable or not. */
  shownIds: Set<string>;
  problems: string[];
}

function observedIn(clusterId: string, { claims, hosts }: Survey): ObservedClaim[] {
  const drivenOf = groupBy(hosts, ({ namespace, claimId }) => [`${namespace} ${claimId}`]);
  return claims.map((shown) => {
    const seen = new Map(shown.hosts.map((host): [string, ObservedHost] => [host.id, { ...host, releasing: false }]));
    for (const driven of drivenOf.get(`${shown.namespace} ${shown.id}`) ?? []) {
      const { id, name, bootMACAddress, inert } = driven;
      const host = seen.get(id);
      if (host) host.driven = driven;
      else if (!inert) seen.set(id, { id, name, bootMACAddress, driven, releasing: true });
    }
    return { shown, place: { clusterId, namespace: shown.namespace }, hosts: [...seen.values()] };
  });
}

export const poolOfObserved = (state: State, { shown }: ObservedClaim): string | undefined =>
  state.claims.get(shown.id)?.poolId ?? state.pools.withKey(shown.pool ?? '')?.id;

function obstacleOf(state: State, observed: ObservedClaim): string | undefined {
  const { shown, place, hosts } = observed;
  const claim = state.claims.get(shown.id);
  const tenantId = state.ownerOf(place)?.tenantId;
  if (!tenantId || (claim && claim.tenantId !== tenantId))
    return 'its namespace does not belong to its tenant; run: hostledger tenant apply';
  if (claim && moveIdOf(claim) && !placementAt(claim, place))
    return `abort move ${moveIdOf(claim)}, which it has outlived`;
  const poolId = poolOfObserved(state, observed);
  if (!poolId) return `there is no pool named ${shown.pool}; run: hostledger pool apply`;
  for (const { id, name, bootMACAddress } of hosts) {
    const host = state.hosts.get(id);
    if (host?.state === 'Retired') return `${name} is retired; run: hostledger host restore ${id}`;
    const other = !host && conflictOf(state, hostSpec({ name, bootMACAddress }, poolId), id, 'adopt')?.details.host;
    if (other) return `its host ${name} has the name or MAC of another record; retire ${String(other)}`;
  }
  return undefined;
}

/** Of the copies of a claim, the one at its home. A move that the ledger knows of explains the others. */
function homeOf(state: State, copies: ObservedClaim[]): ObservedClaim | undefined {
  if (copies.length === 1) return copies[0];
  const claim = state.claims.get(copies[0]!.shown.id);
  if (!claim || !copies.every(({ place }) => placementAt(claim, place))) return undefined;
  return copies.find(({ place }) => samePlace(place, claim.target));
}

/** Sorts what the clusters show into what can be believed and what a person must look at. */
export function evidenceOf(state: State, surveys: readonly Survey[]): Evidence {
  const clusterIds = surveys.map(({ cluster }) => lookUp(state.clusters, 'cluster', { name: cluster }).id);
  const all = surveys.flatMap((survey, index) => observedIn(clusterIds[index]!, survey));
  const problems = surveys.flatMap(({ cluster, unreadable }) => unreadable.map((text) => `${cluster}/${text}`));
  const where = ({ place, shown }: ObservedClaim): string => `${placeText(state, place)}/${shown.name}`;
  const observedClaims = new Map<string, ObservedClaim>();

  for (const [id, copies] of groupBy(all, ({ shown }) => [shown.id])) {
    const claim = state.claims.get(id);
    // An end is never undone, so what is left of such a claim is older than the ledger.
    if (claim ? !isOpen(claim) : copies.every(({ shown }) => shown.phase === 'Released')) continue;
    const home = homeOf(state, copies);
    const obstacle = home ? obstacleOf(state, home) : 'they stand for one claim; remove the one that is not its home';
    if (home && !obstacle) observedClaims.set(id, home);
    else problems.push(`${copies.map(where).join(' and ')}: ${obstacle}`);
  }

  const keysOf = ({ shown, place, hosts }: ObservedClaim): string[] => [
    `name ${state.ownerOf(place)?.tenantId} ${shown.name}`,
    ...hosts.map(({ id }) => id),
  ];
  for (const [key, rivals] of groupBy(observedClaims.values(), keysOf)) {
    if (rivals.length === 1) continue;
    const what = rivals[0]!.hosts.find(({ id }) => id === key)?.name ?? 'one name';
    problems.push(`${rivals.map(where).join(' and ')}: each has ${what}; remove the object that is out of date`);
    for (const { shown } of rivals) observedClaims.delete(shown.id);
  }

  const placed = new Set(all.map(({ shown, place }) => `${placeText(state, place)} ${shown.id}`));
  for (const { cluster, hosts } of surveys) {
    for (const { namespace, name, claimId, inert } of hosts) {
      const claim = state.claims.get(claimId);
      if (inert || placed.has(`${cluster}/${namespace} ${claimId}`) || (claim && !isOpen(claim))) continue;
      problems.push(`${cluster}/${namespace}: the BareMetalHost ${name} is there without its BareMetalClaim`);
    }
  }

  const shownIds = new Set([
    ...all.flatMap(({ shown }) => [shown.id, ...shown.hosts.map(({ id }) => id)]),
    ...surveys.flatMap(({ hosts }) => hosts.flatMap(({ id, claimId, inert }) => (inert ? [] : [id, claimId]))),
  ]);
  return { surveyed: new Set(clusterIds), observedClaims, shownIds, problems };
}
