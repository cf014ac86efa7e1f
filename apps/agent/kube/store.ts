import type { List } from './api.js';
import type { Address, KubeObject } from './object.js';

/** `gap`: the change was found by listing, so others may have come between the two. */
export type OnChange<T> = (before: T | undefined, after: T | undefined, gap: boolean) => void;

const versionOf = ({ metadata }: KubeObject): bigint => BigInt(metadata.resourceVersion);

/** The objects of one kind, as the watch and the answers to our own writes show them, whichever is the newer. */
export class Store<T extends KubeObject> {
  /** The resourceVersion that the watch has reached. */
  version = '0';
  /** False while the cluster does not have the kind. */
  installed = true;
  /** False until the first list, and from a failed list or watch until the next list. */
  isSynced = false;
  /** The last list was refused for lack of rights. */
  isForbidden = false;
  /** Unlike `onChange`, this is told of the agent's own writes too. */
  onAnyChange: (address: Address) => void = () => undefined;
  /** Told of each removal that the watch shows, with the object as it last was, even if the store no longer has it. */
  onRemoval: (last: T) => void = () => undefined;
  readonly #namespaces = new Map<string, Map<string, T>>();
  /** UIDs that we deleted, until the watch has caught up. */
  readonly #gone = new Set<string>();
  #written = new WeakSet<T>();

  constructor(protected readonly onChange: OnChange<T>) {}

  get({ namespace = '', name }: Address): T | undefined {
    return this.#namespaces.get(namespace)?.get(name);
  }

  in(namespace: string): T[] {
    return [...(this.#namespaces.get(namespace)?.values() ?? [])];
  }

  all(): T[] {
    return [...this.#namespaces.keys()].flatMap((namespace) => this.in(namespace));
  }

  /** Caches the answer to a request of ours. The caller knows of that change, so `onChange` is not called. */
  record(object: T): void {
    const known = this.get(object.metadata);
    if (versionOf(object) <= BigInt(this.version) || (known && versionOf(known) >= versionOf(object))) return;
    this.#written.add(object);
    this.#put(object);
  }

  forget(object: T): void {
    if (this.get(object.metadata)?.metadata.uid !== object.metadata.uid) return;
    this.#gone.add(object.metadata.uid);
    this.#drop(object);
  }

  watched(type: string, object: T): void {
    this.version = object.metadata.resourceVersion;
    if (type === 'BOOKMARK') return;
    const known = this.get(object.metadata);
    if (type === 'DELETED') {
      this.#gone.delete(object.metadata.uid);
      this.onRemoval(object);
      if (!known || versionOf(known) > versionOf(object)) return;
      this.#drop(known);
      this.onChange(known, undefined, false);
    } else if (!this.#gone.has(object.metadata.uid) && (!known || versionOf(known) < versionOf(object))) {
      this.#put(object);
      this.onChange(known, object, false);
    }
  }

  /** Keeps what we wrote while the list was on its way. */
  async replace(fetch: () => Promise<List<T>>): Promise<void> {
    this.#written = new WeakSet();
    this.#gone.clear();
    const { items, resourceVersion } = await fetch();
    this.version = resourceVersion;
    const isNewer = (object: T): boolean => this.#written.has(object) && versionOf(object) > BigInt(resourceVersion);
    const unlisted = new Set(this.all());
    for (const object of items) {
      const known = this.get(object.metadata);
      if (known) unlisted.delete(known);
      if (this.#gone.has(object.metadata.uid)) continue;
      if (known && (isNewer(known) || versionOf(known) === versionOf(object))) continue;
      this.#put(object);
      this.onChange(known, object, true);
    }
    for (const known of unlisted) {
      if (isNewer(known)) continue;
      this.#drop(known);
      this.onChange(known, undefined, true);
    }
  }

  #put(object: T): void {
    const { namespace = '', name } = object.metadata;
    const names = this.#namespaces.get(namespace) ?? new Map<string, T>();
    this.#namespaces.set(namespace, names.set(name, object));
    this.onAnyChange({ namespace, name });
  }

  #drop({ metadata: { namespace = '', name } }: T): void {
    const names = this.#namespaces.get(namespace);
    names?.delete(name);
    if (names?.size === 0) this.#namespaces.delete(namespace);
    this.onAnyChange({ namespace, name });
  }
}
