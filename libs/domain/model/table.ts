import { compareText, sortedMap } from '../collections/sorted-map.js';
import type { AnyRecord } from './records.js';

/** The records of one kind: all by id, and the live ones in the order of a key, which is mostly their name. */
export class Table<R extends AnyRecord> {
  readonly #byId = new Map<string, R>();
  readonly #byKey = sortedMap<string, string>(compareText);

  /** `sameKey` spares making two keys that are costly, where it is plain that they are equal. */
  constructor(
    protected readonly keyOf: (record: R) => string | undefined,
    private readonly sameKey?: (a: R, b: R) => boolean,
  ) {}

  get size(): number {
    return this.#byId.size;
  }

  get(id: string | undefined): R | undefined {
    return id === undefined ? undefined : this.#byId.get(id);
  }

  /** For an id that the state itself holds. */
  of(id: string): R {
    const record = this.#byId.get(id);
    if (!record) throw new Error(`the state names ${id}, but has no such record`);
    return record;
  }

  withKey(key: string): R | undefined {
    return this.get(this.#byKey.get(key));
  }

  /** Ended ones too, in no order. */
  all(): Iterable<R> {
    return this.#byId.values();
  }

  /** The live ones whose key has a prefix, with their keys, from just after a key. */
  *entries(prefix = '', after = ''): Generator<[string, R]> {
    for (const [key, id] of this.#byKey.entries(after > prefix ? after : prefix)) {
      if (!key.startsWith(prefix)) return;
      if (key !== after) yield [key, this.of(id)];
    }
  }

  /** Whether a live one has a longer key with this prefix. */
  hasKeyUnder(prefix: string): boolean {
    return this.#byKey.nextHigherKey(prefix)?.startsWith(prefix) ?? false;
  }

  *live(prefix = ''): Generator<R> {
    for (const [, record] of this.entries(prefix)) yield record;
  }

  swap(before: R | undefined, after: R | undefined): void {
    if (before && after && this.sameKey?.(before, after)) return void this.#byId.set(after.id, after);
    const oldKey = before && this.keyOf(before);
    const newKey = after && this.keyOf(after);
    if (oldKey !== undefined && oldKey !== newKey) this.#byKey.delete(oldKey);
    if (after && newKey !== undefined && oldKey !== newKey) this.#byKey.set(newKey, after.id);
    if (after) this.#byId.set(after.id, after);
    else if (before) this.#byId.delete(before.id);
  }
}

/** A small table in which nearly every request looks up a name. A map finds that sooner than the sorted keys do. */
export class NamedTable<R extends AnyRecord> extends Table<R> {
  readonly #byName = new Map<string, R>();

  override withKey(key: string): R | undefined {
    return this.#byName.get(key);
  }

  override swap(before: R | undefined, after: R | undefined): void {
    super.swap(before, after);
    const [oldKey, newKey] = [before && this.keyOf(before), after && this.keyOf(after)];
    if (oldKey !== undefined) this.#byName.delete(oldKey);
    if (after && newKey !== undefined) this.#byName.set(newKey, after);
  }
}
