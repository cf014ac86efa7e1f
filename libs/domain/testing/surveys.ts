import type { World } from './world.js';

/** What the agent of a cluster would have left there. */
export function surveyOf(world: World, name: string) {
  const { claims } = world.ask('agents.desired', { cluster: name, epoch: world.state.clusters.withKey(name).epoch });
  const homes = claims.flatMap((one) => one.placements.map(({ namespace }) => ({ ...one, namespace })));
  return {
    cluster: name,
    unreadable: [],
    claims: homes.map(({ claim: { id, name, managedBy, phase, pool, expiresAt, hosts, ...rest }, namespace }) => ({
      ...{ id, name, namespace, managedBy, phase, pool, expiresAt, hosts, objectUid: `uid-${id}` },
      request: {
        count: rest.count,
        selector: rest.selector,
        maxWait: rest.maxWait,
        classRef: rest.class && { name: rest.class.name },
      },
    })),
    hosts: homes.flatMap(({ claim, bindings, handOff, namespace }) =>
      (handOff ? bindings : []).map(({ hostId: id, bindingId }) => {
        const { name } = world.ask('hosts.get', { id });
        return { id, name, namespace, claimId: claim.id, bindingId, inert: false };
      }),
    ),
  };
}
