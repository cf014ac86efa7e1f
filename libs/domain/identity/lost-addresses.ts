import { KeyIndex } from './key-index.js';
import { type Identity, type KeyHolder, machineKeys, withoutNetwork } from './keys.js';

/** A key that a host lost. One of a BMC in a network has the MACs that the host had then. */
export interface LostKey extends KeyHolder {
  macs?: string[];
}

export const macsOf = ({ bootMACAddress, macAddresses = [] }: Omit<Identity, 'name'>): string[] =>
  bootMACAddress ? [bootMACAddress, ...macAddresses] : macAddresses;

/** MACs show two machines only if both have some, and none in common. */
export const areOtherMachines = (a: readonly string[], b: readonly string[]): boolean =>
  a.length > 0 && b.length > 0 && !a.some((mac) => b.includes(mac));

const isInNetwork = ({ key }: KeyHolder): boolean => withoutNetwork(key) !== key;

const inAnyNetwork = (keys: readonly KeyHolder[]): KeyHolder[] =>
  keys.filter(isInNetwork).map(({ key, holder }) => ({ key: withoutNetwork(key), holder }));

/** The keys of `before` that `after` lacks. */
export function lostKeys(before: Identity, after: Identity | undefined, hostId: string): LostKey[] {
  const kept = new Set(after && machineKeys(after, hostId).map(({ key }) => key));
  return machineKeys(before, hostId)
    .filter(({ key }) => !kept.has(key))
    .map(({ key, holder }) => (isInNetwork({ key, holder }) ? { key, holder, macs: macsOf(before) } : { key, holder }));
}

/**
 * BMC addresses that hosts have lost, whatever their network. A network keeps live hosts apart, but a machine can be
 * carried to another, or be given the wrong one.
 */
export class LostAddresses {
  readonly #index = new KeyIndex();
  readonly #byHostId = new Map<string, readonly LostKey[]>();

  /** Replaces all that a host has lost. */
  set(hostId: string, keys: readonly LostKey[] = []): void {
    this.#index.remove(hostId, inAnyNetwork(this.#byHostId.get(hostId) ?? []));
    this.#index.add(hostId, inAnyNetwork(keys));
    if (keys.some(isInNetwork)) this.#byHostId.set(hostId, keys);
    else this.#byHostId.delete(hostId);
  }

  /** The hosts that lost an address of this one, and that no MAC shows to be other machines. */
  *losersOf(spec: Identity, hostId: string): Generator<string> {
    if (!spec.bmc?.network || this.#byHostId.size === 0) return;
    const macs = macsOf(spec);
    for (const key of inAnyNetwork(machineKeys(spec, hostId))) {
      const mayBeSame = (lost: LostKey): boolean =>
        isInNetwork(lost) && withoutNetwork(lost.key) === key.key && !areOtherMachines(lost.macs ?? [], macs);
      for (const id of this.#index.rivals(key, hostId)) if (this.#byHostId.get(id)?.some(mayBeSame)) yield id;
    }
  }
}
