import { randomUUID } from 'node:crypto';
import type { Client } from '#client';

export type Side = Awaited<ReturnType<typeof makeSide>>;

/** A pool, a cluster and a tenant of one name, and ways to make things in them. Everything's name starts with it. */
export async function makeSide(admin: Client, name: string) {
  const ids = new Set<string>();
  const kept = <T extends { id: string }>(thing: T) => (ids.add(thing.id), thing);
  let count = 0;
  const fresh = () => `${name}-${++count}`;
  const place = (namespace: string) => ({ cluster: name, namespace: `${name}-${namespace}` });

  kept(await admin.pools.apply({ name, provisioning: true }));
  kept(await admin.clusters.apply({ name }));
  const namespaces = ['home', 'a', 'b', 'c', 'd'].map(place);
  const tenantSpec = { name, pools: [{ name }], namespaces: [...namespaces, { ...place('metal3'), handOff: true }] };
  kept(await admin.tenants.apply(tenantSpec));
  const connection = { cluster: name, instance: randomUUID(), clusterUid: `${name}-uid` };
  const session = { cluster: name, epoch: (await admin.agents.connect(connection)).epoch };

  async function host() {
    const own = fresh();
    const bmc = { address: 'ipmi://192.0.2.1', network: own, credentialsName: `${own}-bmc` };
    const bootMACAddress = `52${randomUUID().slice(-10)}`;
    return kept(await admin.hosts.register({ name: own, pool: name, bmc, bootMACAddress, labels: { own } }));
  }

  /** A claim that holds a new host. */
  async function claim(namespace?: string) {
    const { id: hostId, name: own } = await host();
    const target = namespace ? place(namespace) : null;
    const made = kept(
      await admin.claims.create({ tenant: name, name: own, pool: name, selector: `own=${own}`, target }),
    );
    return { id: made.id, name: own, hostId };
  }

  /** The host of a claim that has ended: Releasing if it was mirrored, or else Dirty. */
  async function usedHost(namespace?: string) {
    const { id, hostId } = await claim(namespace);
    await admin.claims.release({ id });
    return admin.hosts.get({ id: hostId });
  }

  const hostClass = async () => kept(await admin.classes.apply({ tenant: name, name: fresh(), home: place('home') }));
  const move = async (from: string, to: string) => kept(await admin.moves.start({ from: place(from), to: place(to) }));

  /** What an answer tells of this side, beyond what its question held. */
  function tracesIn(answer: unknown, question: unknown = {}) {
    const [said, asked] = [JSON.stringify(answer), JSON.stringify(question)];
    const names = said.match(new RegExp(`${name}[-\\w]*`, 'g')) ?? [];
    return [...names, ...[...ids].filter((id) => said.includes(id))].filter((trace) => !asked.includes(trace));
  }

  return {
    admin,
    name,
    tenantSpec,
    connection,
    session,
    fresh,
    place,
    host,
    claim,
    usedHost,
    hostClass,
    move,
    tracesIn,
  };
}
