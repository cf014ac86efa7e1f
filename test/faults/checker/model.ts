import type { Event, Json, Violation } from './record.js';

export interface Claim {
  name: string;
  /** The cluster and namespace that were told of it. */
  place?: string;
  isOver: boolean;
  /** For each host that it ever had: the positions from which and until which. */
  spans: Map<string, { from: number; until: number }[]>;
  /** Its hosts that it has not begun to give up. */
  bound: Set<string>;
}

interface Host {
  name: string;
  keys: string[];
  holder?: string;
  needsCleaning?: boolean;
  isLetGo?: boolean;
}

/** Enough for the workload's addresses, which have no port or path. */
const keysOf = ({ name, bootMACAddress, bmc }: Json): string[] =>
  [`name ${name}`, bootMACAddress?.toLowerCase().replace(/\W/g, ''), bmc?.address.replace(/^.*\/\//, '')].filter(
    Boolean,
  );

/** Who held what, from the events alone. It notes each event that breaks the first or second promise. */
export class Model {
  readonly violations: Violation[] = [];
  readonly hosts = new Map<string, Host>();
  readonly claims = new Map<string, Claim>();
  readonly #clusters = new Map<string, string>();
  readonly #pools = new Map<string, string>();
  readonly #poolOfHost = new Map<string, string>();
  readonly #keys = new Map<string, string>();
  #position = 0;

  constructor(events: Event[]) {
    for (const event of events) {
      this.#position = event.position;
      this.#apply(event);
    }
  }

  #broken(promise: Violation['promise'], what: string): void {
    this.violations.push({ promise, what: `event ${this.#position}: ${what}` });
  }

  #apply({ type, data }: Event): void {
    const claim = this.claims.get(data.claimId)!;
    switch (type) {
      case 'PoolApplied':
        return void this.#pools.set(data.poolId, data.spec.cleaning);
      case 'ClusterApplied':
        return void this.#clusters.set(data.clusterId, data.spec.name);
      case 'HostRegistered':
        return this.#register(data);
      case 'HostRetired':
        return this.#retire(data);
      case 'HostCleaned':
        return void (this.hosts.get(data.hostId)!.needsCleaning = false);
      case 'ClaimRequested': {
        const place = data.target && `${this.#clusters.get(data.target.clusterId)}/${data.target.namespace}`;
        this.claims.set(data.claimId, { name: data.name, place, isOver: false, spans: new Map(), bound: new Set() });
        return;
      }
      case 'ClaimBound':
        return data.hostIds.forEach((hostId: string) => this.#bind(hostId, data.claimId));
      case 'ClaimHostsShed':
        return data.hostIds.forEach((hostId: string) => claim.bound.delete(hostId));
      case 'ClaimEnded':
        return claim.bound.clear();
      case 'ClusterLetGo':
        return data.hostIds.forEach((hostId: string) => (this.hosts.get(hostId)!.isLetGo = true));
      case 'HostsReleased':
      case 'ClaimReleased':
        claim.isOver = type === 'ClaimReleased';
        return data.hosts.forEach(({ hostId }: Json) => this.#free(hostId, claim));
      case 'LedgerHeld':
        return this.#broken(3, `the ledger lost events: ${data.reason}`);
    }
  }

  #register({ hostId, spec }: Json): void {
    const keys = keysOf(spec);
    for (const key of keys) {
      if (this.#keys.has(key)) this.#broken(1, `${spec.name} has ${key}, as ${this.#keys.get(key)} has`);
      this.#keys.set(key, spec.name);
    }
    this.hosts.set(hostId, { name: spec.name, keys });
    this.#poolOfHost.set(hostId, spec.poolId);
  }

  #retire({ hostId }: Json): void {
    const host = this.hosts.get(hostId)!;
    if (host.holder) this.#broken(2, `${host.name} was retired while it was held`);
    for (const key of host.keys) this.#keys.delete(key);
  }

  #bind(hostId: string, claimId: string): void {
    const host = this.hosts.get(hostId)!;
    const claim = this.claims.get(claimId)!;
    if (host.holder) this.#broken(2, `${host.name} went to ${claim.name} while another claim held it`);
    else if (host.needsCleaning) this.#broken(2, `${host.name} went to ${claim.name} without being cleaned`);
    host.holder = claimId;
    host.isLetGo = claim.place === undefined;
    host.needsCleaning = this.#pools.get(this.#poolOfHost.get(hostId)!) !== 'none';
    claim.bound.add(hostId);
    claim.spans.set(hostId, [...(claim.spans.get(hostId) ?? []), { from: this.#position, until: Infinity }]);
  }

  #free(hostId: string, claim: Claim): void {
    const host = this.hosts.get(hostId)!;
    if (claim.bound.has(hostId)) this.#broken(2, `${host.name} was taken from ${claim.name}, which still wanted it`);
    if (!host.isLetGo) this.#broken(2, `${host.name} was freed before ${claim.place} had let go of it`);
    host.holder = undefined;
    claim.spans.get(hostId)!.at(-1)!.until = this.#position;
  }
}
