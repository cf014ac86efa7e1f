import type { Place } from '#contracts';
import { compareJson } from '../collections/compare-json.js';
import { ClaimIndexes } from './claim-indexes.js';
import { copyOf } from './copies.js';
import { hasEnded, isRunning } from './ended.js';
import { placeKey } from './places.js';
import { HostIndexes } from './host-indexes.js';
import type { AnyRecord, Change, Kind, RecordOf, StatusRecord } from './records.js';
import { NamedTable, Table } from './table.js';

const byName = (record: { name: string; deletedAt?: string }): string | undefined =>
  record.deletedAt ? undefined : record.name;

export const subscriptionKey = (tenantId: string | undefined, name: string): string => `${tenantId ?? 'staff'} ${name}`;

const FRESH: StatusRecord = {
  kind: 'status',
  id: '00000000-0000-0000-0000-000000000000',
  name: 'ledger',
  version: 0,
  position: 0,
  createdAt: '1970-01-01T00:00:00.000Z',
  setupPosition: 0,
};

/** The order in which stored records are loaded: each kind refers only to those before it. */
export const kinds = [
  'status',
  'pool',
  'cluster',
  'tenant',
  'class',
  'issuer',
  'roleBinding',
  'principal',
  'subscription',
  'host',
  'claim',
  'move',
  'foreign',
] as const;

export interface Savepoint {
  changes: number;
  position: number;
}

/** An index that a higher folder derives from the records. It reads those that exist when it is made. */
export interface Index {
  /** Called after every change to a record, and after every rollback of one. */
  changed(swap: Swap): void;
}

export type Swap = { [K in Kind]: { kind: K; before: RecordOf<K> | undefined; after: RecordOf<K> | undefined } }[Kind];

type IndexClass<I extends Index = Index> = new (state: State) => I;

/** Everything that is live, with its indexes. Every change goes through `put`, and can be rolled back until `commit`. */
export class State {
  position = 0;

  readonly pools = new NamedTable<RecordOf<'pool'>>(byName);
  readonly clusters = new NamedTable<RecordOf<'cluster'>>(byName);
  readonly tenants = new Table<RecordOf<'tenant'>>(byName);
  readonly issuers = new Table<RecordOf<'issuer'>>(byName);
  readonly roleBindings = new Table<RecordOf<'roleBinding'>>(byName);
  readonly principals = new NamedTable<RecordOf<'principal'>>(byName);
  readonly classes = new Table<RecordOf<'class'>>((c) => (c.deletedAt ? undefined : `${c.tenantId} ${c.name}`));
  readonly subscriptions = new Table<RecordOf<'subscription'>>((s) =>
    s.deletedAt ? undefined : subscriptionKey(s.tenantId, s.name),
  );
  readonly hosts = new Table<RecordOf<'host'>>((host) => (host.state === 'Retired' ? undefined : host.name));
  /** A Releasing claim has given up its name, so one name can stand for several. */
  readonly claims = new Table<RecordOf<'claim'>>(
    (c) => (c.phase === 'Released' ? undefined : `${c.tenantId} ${c.name} ${c.id}`),
    (a, b) => a.phase !== 'Released' && b.phase !== 'Released' && a.name === b.name && a.tenantId === b.tenantId,
  );
  readonly moves = new Table<RecordOf<'move'>>((move) => (isRunning(move) ? move.id : undefined));

  readonly foreignHosts = new Table<RecordOf<'foreign'>>((f) =>
    f.gone ? undefined : `${placeKey(f)}/${f.name} ${f.id}`,
  );
  readonly hostIndexes = new HostIndexes();
  readonly claimIndexes = new ClaimIndexes();

  readonly #statuses = new Table<StatusRecord>(byName);
  readonly #tables: { [K in Kind]: Table<RecordOf<K>> } = {
    status: this.#statuses,
    pool: this.pools,
    cluster: this.clusters,
    tenant: this.tenants,
    class: this.classes,
    issuer: this.issuers,
    roleBinding: this.roleBindings,
    principal: this.principals,
    subscription: this.subscriptions,
    host: this.hosts,
    claim: this.claims,
    move: this.moves,
    foreign: this.foreignHosts,
  };
  readonly #likeliestFirst = [...new Set([this.claims, this.hosts, ...Object.values(this.#tables)])];
  readonly #owners = new Map<string, { tenantId: string; handOff: boolean }>();
  readonly #indexes = new Map<IndexClass, Index>();
  #journal: Change[] = [];
  /** How many changes have left the journal, so that a savepoint stays good when those before it are committed. */
  #committed = 0;
  #ended: AnyRecord[] = [];

  get status(): StatusRecord {
    return this.#statuses.get(FRESH.id) ?? FRESH;
  }

  table<K extends Kind>(kind: K): Table<RecordOf<K>> {
    return this.#tables[kind];
  }

  /** The index of this class. It is made on first use, so a replay of events builds none. */
  index<I extends Index>(Class: IndexClass<I>): I {
    const known = this.#indexes.get(Class);
    if (known) return known as I;
    const made = new Class(this);
    this.#indexes.set(Class, made);
    return made;
  }

  find(id: string): AnyRecord | undefined {
    for (const table of this.#likeliestFirst) {
      const record = table.get(id);
      if (record) return record;
    }
    return undefined;
  }

  /** The record without the changes that can still be rolled back. `position` is that of the last `commit`. */
  findAsOf(id: string, position: number): AnyRecord | undefined {
    const record = this.find(id);
    if (!record || record.position <= position) return record;
    return this.#journal.find(({ after }) => after.id === id)?.before;
  }

  /** The tenant that the ledger gives a namespace to. */
  ownerOf(place: Place): { tenantId: string; handOff: boolean } | undefined {
    return this.#owners.get(placeKey(place));
  }

  /** Takes in a stored record: a live one at start-up, or one that has ended until the next `commit`. */
  load(record: AnyRecord): void {
    const loaded = copyOf(record);
    if (loaded.kind === 'claim') {
      // Each stored claim has a copy of its class. In memory they share one, as they did before they were stored.
      const template = this.classes.get(loaded.request.classId)?.template;
      if (template && compareJson(template, loaded.template) === 0) loaded.template = template;
    }
    this.#swap(record.kind, this.table(record.kind).get(record.id), loaded);
  }

  put(record: AnyRecord): void {
    const before = this.table(record.kind).get(record.id);
    this.#journal.push({ before, after: record });
    this.#swap(record.kind, before, record);
  }

  savepoint(): Savepoint {
    return { changes: this.#committed + this.#journal.length, position: this.position };
  }

  changesSince(savepoint: Savepoint): Change[] {
    return this.#journal.slice(savepoint.changes - this.#committed);
  }

  rollback(savepoint: Savepoint): void {
    for (const { before, after } of this.#journal.splice(savepoint.changes - this.#committed).reverse())
      this.#swap(after.kind, after, before);
    this.position = savepoint.position;
  }

  /** Makes the changes so far final, or those before a savepoint, and forgets the records that have ended by then. */
  commit(upTo: Savepoint = this.savepoint()): void {
    this.#journal = this.changesSince(upTo);
    this.#committed = upTo.changes;
    if (this.#ended.length === 0) return;
    const open = new Set(this.#journal.map(({ after }) => after.id));
    for (const { kind, id } of this.#ended.splice(0)) {
      const record = this.table(kind).get(id);
      if (!record || !hasEnded(record)) continue;
      if (open.has(id)) this.#ended.push(record);
      else this.table(kind).swap(record, undefined);
    }
  }

  #swap<K extends Kind>(kind: K, before: RecordOf<K> | undefined, after: RecordOf<K> | undefined): void {
    this.table(kind).swap(before, after);
    // The compiler cannot follow K into the union.
    const swap = { kind, before, after } as Swap;
    this.#reindex(swap);
    if (after && hasEnded(after)) this.#ended.push(after);
    for (const index of this.#indexes.values()) index.changed(swap);
  }

  #reindex({ kind, before, after }: Swap): void {
    if (kind === 'host') this.hostIndexes.swap(before, after);
    else if (kind === 'claim') this.claimIndexes.swap(before, after);
    else if (kind === 'tenant') {
      if (before && !before.deletedAt) for (const place of before.spec.namespaces) this.#owners.delete(placeKey(place));
      if (after && !after.deletedAt) {
        for (const place of after.spec.namespaces) {
          this.#owners.set(placeKey(place), { tenantId: after.id, handOff: place.handOff ?? false });
        }
      }
    }
  }
}
