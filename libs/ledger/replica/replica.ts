import { uptime } from 'node:os';
import type { Head } from '#contracts';
import {
  type AnyRecord,
  type ClockFault,
  evolve,
  isInService,
  isKnownLoss,
  isNewSetup,
  type Savepoint,
  State,
} from '#domain';
import { FIRST_HASH } from '../chain.js';
import { arrayOf } from '../database/arrays.js';
import { checkVersions } from '../database/compatibility.js';
import type { EventRow, HeadRow } from '../database/schema.js';
import type { Statement } from '../database/statement.js';
import type { HeadSigner } from '../head-signer.js';
import { current, eventOf } from '../tables/events.js';
import { type Entry, entryOf } from '../tables/projection.js';
import { RecentEvents, StoredEvent } from '../tables/recent-events.js';
import { Clock } from './clock.js';
import { ClockCheck } from './clock-check.js';
import type { CommittedCopy } from './committed-copy.js';
import { loadRecords } from './load-records.js';
import { RestartCheck } from './restart-check.js';
import { BEGIN, type Session } from '../database/session.js';
import { PendingProjections } from '../projector/pending-projections.js';

const PAGE = 2000;
const RECENT_HEADS = 4096;

/** After contention this many batches take the lock first, so that busy replicas seldom decide a batch twice. */
const BACK_OFF_BATCHES = 32;
/** How long after a reading the database's clock may be estimated. */
const CLOCK_ESTIMATE_MS = 2000;

/** The database is read each second, so a longer silence is time in which nobody could be served here. */
const OUTAGE_MS = 3000;

const HEAD = `select head.position, hash, identity, migration, record_format, saved.position as saved_position,
  'events'::regclass::oid as events_oid, at,
  date_part('epoch', clock_timestamp()) * 1000 as clock,
  current_setting('transaction_read_only')::boolean or not has_table_privilege('events'::regclass, 'insert') as is_read_only
  from head, saved`;

const NEXT_EVENTS = `select position, at, type, schema_version, actor_name, actor_role, request_id, request_hash,
  data::text, hash from events where position >= $1 order by position limit ${PAGE}`;

const HASH_AT = 'select hash from events where position = $1';

const ENDED = `select body from released_claims where id = any($1::uuid[]) and position <= $2
  union all select body from ended_records where id = any($1::uuid[]) and position <= $2`;

type TextRow = Omit<EventRow, 'data'> & { data: string };

type Found = HeadRow & { events_oid: number; clock: number; is_read_only: boolean };

/** A commit notification: what any replica has committed since the last one. */
export interface Committed {
  position: number;
  events: number;
  /** How many requests this replica's batch had; none if the events are another's. */
  requests: number;
  /** The ids of the hosts, claims, tenants, clusters and other things whose history grew, or whose setup changed. */
  subjects: ReadonlySet<string>;
  /** A hold began or ended, so every waiter should look again. */
  concernsAll: boolean;
}

/** A sign that the database is not the ledger that was written. It must become an event before anything is bound. */
export interface SuspectedRestore {
  reason: string;
  lost?: Head;
  /** An operator asked for the hold, so a matching identity does not clear it. */
  isOrdered?: true;
}

/** The live state in memory, and how it follows the database. */
export class Replica {
  state = new State();
  head: Head = { position: 0, hash: FIRST_HASH };
  /** The database's time at the last reading or batch, never earlier than the last event. */
  now = new Date(0).toISOString();
  #servedSince = this.now;
  clockFault: ClockFault | undefined;
  /** The identity that the head row should have. */
  identity = '';
  /** The hash of the first event, which a ledger keeps in whatever database it is put. */
  ledgerId: string | undefined;
  suspectedRestore: SuspectedRestore | undefined;
  readonly restarts = new RestartCheck();
  readonly clockCheck = new ClockCheck();
  /** At the last reading, the database would have refused an event. */
  isReadOnly = false;
  signer: HeadSigner | undefined;
  pending = new PendingProjections(0);
  recent = new RecentEvents(0);
  /** It is told of each change that is committed. */
  copy: CommittedCopy | undefined;
  #loaded = false;
  #backOffBatches = 0;
  #clockReadAt = -Infinity;
  readonly #clock = new Clock();
  readonly #recentHeads = new Map<number, string>();
  #unnotified = { events: 0, subjects: new Set<string>(), setupPosition: 0 };

  /** Since when this replica has reached the database without a break, and found the ledger in service. */
  get servedSince(): string {
    return isInService(this.state) ? this.#servedSince : this.now;
  }

  /** The database may have lost events, or its clock has stepped. Nothing is answered until a batch has dealt with that. */
  get hasUnrecordedDoubt(): boolean {
    return (this.suspectedRestore ?? this.restarts.restart ?? this.clockCheck.step) !== undefined;
  }

  /** It has a doubt to record, or a confirmation to give, so it must write even with no command. */
  get hasNewsOfRestore(): boolean {
    return this.hasUnrecordedDoubt || this.restarts.confirmation(this.state) !== undefined;
  }

  /** The committed name of a thing, unless it has ended and the read tables have it. */
  nameOf(id: string): string | undefined {
    return (this.state.findAsOf(id, this.head.position) ?? this.pending.ended(id))?.name;
  }

  hasSeen({ position, hash }: Head): boolean {
    return this.#recentHeads.get(position) === hash;
  }

  /** Catches up without the lock. */
  async follow(session: Session): Promise<void> {
    while (!(await this.#sync(session, [], { name: 'head', text: HEAD }, [])));
  }

  /** Whether the next batch is likely to find the ledger as it is here. If so, `now` moves on. */
  beginOptimistically(): boolean {
    const moment = performance.now();
    if (
      this.#backOffBatches > 0 ||
      this.hasUnrecordedDoubt ||
      this.clockFault ||
      !this.#loaded ||
      !this.ledgerId ||
      moment - this.#clockReadAt > CLOCK_ESTIMATE_MS
    )
      return false;
    this.#advanceTime(this.#clock.at(moment));
    return true;
  }

  /** Stops optimistic appends for a while: another replica wrote, a request was repeated, or the connection is new. */
  backOff(): void {
    this.#backOffBatches = BACK_OFF_BATCHES;
  }

  /** Whether the ledger has a head from outside the database. If it lacks it, a restore is suspected. `what` names it. */
  async checkKept(session: Session, { position, hash }: Head, what: string): Promise<boolean> {
    if (position === 0 || isKnownLoss(this.state, { position, hash })) return false;
    const [event] = await session.query<Head>({ text: HASH_AT, values: [position] });
    if (event?.hash === hash) return true;
    const reason = `${what} names event ${position}, which the ledger does not have`;
    this.suspectedRestore = { reason, lost: { position, hash } };
    return false;
  }

  /** Takes in the heads that brokers kept in earlier runs. */
  async checkKeptHeads(session: Session, heads: readonly Head[]): Promise<void> {
    const { restarts } = this;
    for (const head of heads.toSorted((a, b) => a.position - b.position)) {
      const isThere = await this.checkKept(session, head, "a broker's kept head");
      if (isThere && head.position > (restarts.witnessed?.position ?? 0)) restarts.witnessed = head;
    }
  }

  /** The head to keep outside the database. While the ledger is in doubt, an older one must stay as the evidence. */
  witness(): Head | undefined {
    if (this.hasUnrecordedDoubt || this.state.status.unconfirmed) return undefined;
    return (this.restarts.witnessed = this.head);
  }

  /** Begins a transaction, takes the lock and catches up. `also` shares the round trip, and its rows are returned. */
  async lock(session: Session, also: Statement[]): Promise<object[][]> {
    this.#backOffBatches = Math.max(0, this.#backOffBatches - 1);
    const locking = { name: 'lock head', text: `${HEAD} for update of head` };
    for (;;) {
      const rest = await this.#sync(session, [BEGIN], locking, also);
      if (rest) return rest;
      await session.rollback();
    }
  }

  /** Loads ended records that are still in memory into the state, until its next `commit`. Gives the other ids. */
  loadUnsaved(ids: readonly string[], state: State = this.state): string[] {
    for (const record of ids.flatMap((id) => this.pending.ended(id) ?? [])) state.load(record);
    return ids.filter((id) => !this.pending.ended(id));
  }

  /** The same, and also those that only the read tables have. */
  async loadEnded(session: Session, ids: readonly string[], state: State = this.state): Promise<void> {
    const saved = this.loadUnsaved(ids, state);
    if (saved.length === 0) return;
    const rows = await session.query<{ body: AnyRecord }>({
      name: 'load ended records',
      text: ENDED,
      values: [arrayOf('uuid', saved, (id) => id), this.head.position],
    });
    for (const { body } of rows) state.load(body);
  }

  /** The state's changes up to this head are in the ledger. Those since `upTo` are another batch's, and are not. */
  advance(head: Head, entries: readonly Entry[], events: readonly StoredEvent[], upTo?: Savepoint): void {
    this.state.commit(upTo);
    this.recent.add(events, head.position);
    this.#unnotified.events += head.position - this.head.position;
    for (const entry of entries) {
      this.pending.note(entry);
      this.copy?.note(entry);
      for (const id of entry.subjects) this.#unnotified.subjects.add(id);
      for (const change of entry.changes) if (isNewSetup(change)) this.#unnotified.subjects.add(change.after.id);
    }
    this.head = head;
    this.#recentHeads.set(head.position, head.hash);
    if (this.#recentHeads.size > RECENT_HEADS) this.#recentHeads.delete(this.#recentHeads.keys().next().value!);
  }

  takeNotification(requests: number): Committed | undefined {
    const { events, subjects, setupPosition } = this.#unnotified;
    const status = this.state.findAsOf(this.state.status.id, this.head.position);
    const committedSetup = status?.kind === 'status' ? status.setupPosition : 0;
    const concernsAll = setupPosition !== committedSetup;
    if (events === 0 && requests === 0 && !concernsAll) return undefined;
    this.#unnotified = { events: 0, subjects: new Set(), setupPosition: committedSetup };
    return { position: this.head.position, events, requests, subjects, concernsAll };
  }

  /** Reads the head and catches up. Gives the rows of `also`, or nothing if the state must be loaded anew first. */
  async #sync(
    session: Session,
    first: Statement[],
    head: Statement,
    also: Statement[],
  ): Promise<object[][] | undefined> {
    const wasLoaded = this.#loaded;
    if (!wasLoaded) await this.#load(session);
    // Read before the round trip, during which the projector may move it on.
    const saved = this.pending.position;
    const { position } = this.head;
    const sent = performance.now();
    const questions = this.restarts.questions(session);
    const rows = await session.pipeline([...first, head, ...questions, this.#nextEvents(), ...also]);
    const answers = rows.splice(first.length + 1, questions.length);
    const [[found], events, ...rest] = rows.slice(first.length) as [Found[], TextRow[], ...object[][]];
    checkVersions(found);
    this.isReadOnly = found!.is_read_only;
    if (this.isReadOnly) session.replaceSoon();
    const received = performance.now();
    // Unlike `performance.now`, the machine's uptime goes on while it sleeps.
    const clocks = { database: found!.clock, took: received - sent, wall: Date.now(), uptime: uptime() * 1000 };
    if (wasLoaded && found!.position > position) this.backOff();
    if (!(await this.#catchUp(session, found!, events, saved))) return undefined;
    await this.restarts.check(session, answers, this.head);
    const accepted = this.state.status.acceptedClock;
    this.clockFault = this.clockCheck.faultOf({ ...clocks, lastEvent: Date.parse(found!.at), accepted });
    if (this.clockFault) return rest;
    this.#clock.saw(clocks.database, sent, (this.#clockReadAt = received));
    this.#advanceTime(new Date(clocks.database).toISOString());
    return rest;
  }

  #advanceTime(time: string): void {
    if (time <= this.now) return;
    if (!isInService(this.state) || Date.parse(time) - Date.parse(this.now) > OUTAGE_MS) this.#servedSince = time;
    this.now = time;
  }

  /** From the last event that this replica knows, which must still be there. */
  #nextEvents(): Statement {
    return { name: 'next events', text: NEXT_EVENTS, values: [this.head.position] };
  }

  /** False if the ledger has gone back or forked, and the state must be loaded anew. */
  async #catchUp(session: Session, found: Found, first: TextRow[], saved: number): Promise<boolean> {
    this.#advanceTime(found.at);
    this.identity = `${session.identity}/${found.events_oid}`;
    for (let rows = first; ; rows = await session.query<TextRow>(this.#nextEvents())) {
      const { position, hash } = this.head;
      if (position > 0 && rows[0]?.hash !== hash) {
        this.suspectedRestore = {
          reason: `a broker knew event ${position}, which the ledger no longer has`,
          lost: this.head,
        };
        this.restarts.witnessed = undefined;
        this.#loaded = false;
        return false;
      }
      this.#apply(position > 0 ? rows.slice(1) : rows);
      if (rows.length < PAGE) break;
    }
    if (
      this.head.position < found.position ||
      (this.head.position === found.position && this.head.hash !== found.hash)
    ) {
      throw new Error(`the events do not lead to the head row, at ${found.position}; run: hostledger ledger verify`);
    }
    if (found.saved_position < saved) return (this.#loaded = false);
    this.pending.savedAt(found.saved_position);
    if (this.head.position > 0) this.ledgerId ??= (await session.query<Head>({ text: HASH_AT, values: [1] }))[0]?.hash;
    if (found.identity !== this.identity)
      this.suspectedRestore ??= { reason: 'the database is not the one that the ledger was written in' };
    else if (!this.suspectedRestore?.lost && !this.suspectedRestore?.isOrdered) this.suspectedRestore = undefined;
    return true;
  }

  #apply(rows: TextRow[]): void {
    const last = rows.at(-1);
    if (!last) return;
    const savepoint = this.state.savepoint();
    try {
      const stored: StoredEvent[] = [];
      const entries = rows.map((row): Entry => {
        const envelope = eventOf(row);
        const event = current({ ...envelope, data: JSON.parse(row.data) });
        if (event.position !== this.state.position + 1)
          throw new Error(`event ${this.state.position + 1} is missing; run: hostledger ledger verify`);
        const entry = entryOf(event, event, evolve(this.state, event, event));
        stored.push(new StoredEvent(envelope, row.data, entry.subjects));
        return entry;
      });
      this.advance({ position: last.position, hash: last.hash }, entries, stored);
      this.#advanceTime(last.at);
    } catch (error) {
      this.state.rollback(savepoint);
      throw error;
    }
  }

  async #load(session: Session): Promise<void> {
    const state = new State();
    // This transaction holds no lock, and indexing a page of records can outlast the session's idle timeout.
    await session.pipeline([
      { text: 'begin isolation level repeatable read read only' },
      { text: 'set local idle_in_transaction_session_timeout = 0' },
    ]);
    const [head] = await session.query<Found>({ name: 'head', text: HEAD });
    checkVersions(head);
    const position = head!.saved_position;
    const [event] = await session.query<Head>({ text: HASH_AT, values: [position] });
    if (position > 0 && !event) throw new Error(`event ${position} is missing; run: hostledger ledger verify`);
    await loadRecords(session, state);
    await session.query({ text: 'commit' });
    state.position = position;
    this.state = state;
    this.ledgerId = undefined;
    this.head = { position, hash: event?.hash ?? FIRST_HASH };
    this.pending = new PendingProjections(position);
    this.recent = new RecentEvents(position);
    this.#recentHeads.clear();
    this.#recentHeads.set(this.head.position, this.head.hash);
    this.#loaded = true;
  }
}
