import type { Event, Json, Run, Sample, Violation } from './record.js';

interface Foreign {
  address: string;
  mac: string;
  wasUsed: boolean;
}

const plain = (mac = ''): string => mac.toLowerCase().replace(/\W/g, '');

/** What the ledger was told of foreign BareMetalHosts, from the events alone. The workload's name a host by its MAC. */
class Told {
  readonly violations: Violation[] = [];
  readonly live = new Map<string, Foreign>();
  /** By address: the position at which it was called gone. */
  readonly goneAt = new Map<string, number>();
  readonly #clusters = new Map<string, string>();
  readonly #hosts = new Map<string, { name: string; mac: string }>();
  /** The MACs of machines that somebody ran, until an operator restores them. */
  readonly #abandoned = new Set<string>();

  constructor(events: Event[]) {
    for (const event of events) this.#apply(event);
  }

  #apply({ type, data, position }: Event): void {
    switch (type) {
      case 'ClusterApplied':
        return void this.#clusters.set(data.clusterId, data.spec.name);
      case 'HostRegistered':
        return void this.#hosts.set(data.hostId, { name: data.spec.name, mac: plain(data.spec.bootMACAddress) });
      case 'ForeignHostSeen':
        return this.#see(data);
      case 'ForeignHostGone': {
        const { address, mac, wasUsed } = this.live.get(data.objectId)!;
        if (wasUsed) this.#abandoned.add(mac);
        this.goneAt.set(address, position);
        return void this.live.delete(data.objectId);
      }
      case 'HostRestored':
        return void this.#abandoned.delete(this.#hosts.get(data.hostId)!.mac);
      case 'ClaimBound':
        return data.hostIds.forEach((hostId: string) => this.#bind(hostId, position));
    }
  }

  #see({ objectId, clusterId, namespace, name, bootMACAddress, inUse }: Json): void {
    const address = `${this.#clusters.get(clusterId)}/${namespace}/${name}`;
    const wasUsed = inUse || this.live.get(objectId)?.wasUsed === true;
    this.live.set(objectId, { address, mac: plain(bootMACAddress), wasUsed });
  }

  #bind(hostId: string, position: number): void {
    const { name, mac } = this.#hosts.get(hostId)!;
    const broken = (why: string) => this.violations.push({ promise: 7, what: `event ${position}: ${name} ${why}` });
    const naming = [...this.live.values()].find((object) => object.mac === mac);
    if (naming) broken(`was bound while the BareMetalHost ${naming.address} named it`);
    else if (this.#abandoned.has(mac)) broken('was bound after somebody else ran it, and no operator restored it');
  }
}

const addressesOf = ({ cluster, bareMetalHosts }: Sample): string[] =>
  bareMetalHosts.map(({ namespace, name }) => `${cluster}/${namespace}/${name}`);

/** The seventh promise. The workload uses no object's name twice. */
export function* checkForeignHosts({ events, samples }: Run): Generator<Violation> {
  const told = new Told(events);
  yield* told.violations;
  for (const sample of samples) {
    for (const address of addressesOf(sample))
      if (told.goneAt.get(address)! <= sample.floor)
        yield { promise: 7, what: `${address} was called gone, and was not` };
  }
  const last = new Map(samples.map((sample) => [sample.cluster, sample]));
  const existing = new Set([...last.values()].flatMap(addressesOf));
  for (const { address } of told.live.values())
    if (!existing.delete(address)) yield { promise: 7, what: `the ledger still has ${address}, which is gone` };
  for (const address of existing) yield { promise: 7, what: `the ledger was not told of ${address}` };
}
