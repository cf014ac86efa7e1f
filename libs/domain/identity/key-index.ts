import { MultiMap } from '../collections/multi-map.js';
import type { KeyHolder } from './keys.js';

/** Most keys have one host, so they get a pair, or just its id where it is the holder, and no collection. */
type Entry = string | { holder: string; hostId: string } | MultiMap<string, string>;

const sole = (entry: Exclude<Entry, MultiMap<string, string>>): { holder: string; hostId: string } =>
  typeof entry === 'string' ? { holder: entry, hostId: entry } : entry;

/** Which hosts have which keys. It can hold a conflict, since only the end state of a command must be free of them. */
export class KeyIndex {
  readonly #entries = new Map<string, Entry>();

  add(hostId: string, keys: readonly KeyHolder[]): void {
    for (const { key, holder } of keys) {
      const entry = this.#entries.get(key);
      if (entry === undefined) this.#entries.set(key, holder === hostId ? hostId : { holder, hostId });
      else if (entry instanceof MultiMap) entry.add(holder, hostId);
      else {
        const shared = new MultiMap<string, string>();
        shared.add(sole(entry).holder, sole(entry).hostId);
        shared.add(holder, hostId);
        this.#entries.set(key, shared);
      }
    }
  }

  remove(hostId: string, keys: readonly KeyHolder[]): void {
    for (const { key, holder } of keys) {
      const entry = this.#entries.get(key);
      if (entry instanceof MultiMap) entry.delete(holder, hostId);
      if (!(entry instanceof MultiMap) || entry.size === 0) this.#entries.delete(key);
    }
  }

  /** The other hosts that have this key with another holder, and not one of the `ignored`. */
  *rivals({ key, holder }: KeyHolder, hostId: string, ignored?: readonly string[]): Generator<string> {
    const entry = this.#entries.get(key);
    if (entry === undefined) return;
    if (entry instanceof MultiMap) {
      for (const [other, hostIds] of entry.entries()) {
        if (other !== holder && !ignored?.includes(other)) for (const id of hostIds) if (id !== hostId) yield id;
      }
    } else if (
      sole(entry).holder !== holder &&
      sole(entry).hostId !== hostId &&
      !ignored?.includes(sole(entry).holder)
    ) {
      yield sole(entry).hostId;
    }
  }
}
