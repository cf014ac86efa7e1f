import type pg from 'pg';
import { type AnyEvent, messageOf } from '#contracts';
import { evolve, State } from '#domain';
import { checkNotNewer, noLedger } from '../database/compatibility.js';
import type { HeadRow } from '../database/schema.js';
import type { Statement } from '../database/statement.js';
import { current } from '../tables/events.js';
import { type Entry, entryOf, writtenOf } from '../tables/projection.js';
import { asynchronous, projectSynchronous, project, projections } from '../tables/projections.js';
import { BrokenLedgerError, type ChainCheck, type EventPages } from './chain-check.js';
import { findHead, readHead, storedEvents } from './stored-events.js';

const STATEMENTS_IN_FLIGHT = 32;
/** A gap to the head this small is quickly closed under a snapshot or the lock. */
const NEAR = 2000;

/** Like the writer's, these statements are lookups by key, and are planned while the tables are still small. */
export const BY_KEY = ['seqscan', 'hashjoin', 'mergejoin', 'bitmapscan'].map((plan) => `enable_${plan}`);

export interface ReplayOptions {
  chain: ChainCheck;
  onProgress?: (position: number) => void;
  /** The real tables are in an older record format, and will all be replaced. So none of the copies lags behind the head. */
  isRemake?: boolean;
}

/** Applies a stored event. One that does not fit the state is a sign of a damaged ledger. */
export function applyStored(state: State, given: AnyEvent): Entry {
  const event = current(given);
  try {
    return entryOf(event, event, evolve(state, event, event));
  } catch (error) {
    throw new BrokenLedgerError(event.position, `it cannot follow from the events before it (${messageOf(error)})`);
  }
}

/**
 * Folds events into temporary tables, which hide the real ones of their names on this connection only.
 * It holds the live state and a page of events in memory, and no lock or snapshot in the database.
 */
export class Replay {
  readonly #state = new State();
  readonly #sent: Promise<unknown>[] = [];
  readonly #entries: Entry[] = [];
  /** Under load the asynchronous tables stand a little behind the head, and so must their copies here. */
  readonly #pending: Entry[] = [];
  #savedPosition = Infinity;

  private constructor(
    readonly client: pg.Client,
    private readonly schema: string,
    private readonly options: ReplayOptions,
  ) {}

  static async begin(client: pg.Client, options: ReplayOptions, alsoTables: string[] = []): Promise<Replay> {
    if (!options.isRemake) await readHead(client);
    const { rows } = await client.query<{ schema: string }>(
      `select relnamespace::regnamespace::text as schema from pg_class where oid = 'events'::regclass`,
    );
    const replay = new Replay(client, rows[0]!.schema, options);
    const tables = [...projections.flatMap(({ tables }) => Object.keys(tables)), ...alsoTables];
    await client.query(
      [
        `select set_config('search_path', 'pg_temp, ' || current_setting('search_path'), false)`,
        `set temp_buffers = '128MB'; set work_mem = '32MB'; set jit = off; set statement_timeout = 0`,
        'set plan_cache_mode = force_generic_plan',
        ...BY_KEY.map((setting) => `set ${setting} = off`),
        ...tables.map((table) => `create temporary table ${table} (like ${replay.real(table)} including all)`),
      ].join(';'),
    );
    return replay;
  }

  real(table: string): string {
    return `${this.schema}.${table}`;
  }

  /** Checks events, and applies them. `admit` may refuse a page, or give more statements to run for it. */
  async add(pages: EventPages, admit?: (events: AnyEvent[]) => Iterable<Statement>): Promise<void> {
    const { chain, onProgress } = this.options;
    for await (const page of pages) {
      const events = page.map((given) => chain.add(given));
      if (admit) await this.#send(admit(events));
      for (const event of events) this.#entries.push(applyStored(this.#state, event));
      // Read tables are right only where a transaction ended, and the events of one share their time.
      const ended = this.#entries.findLastIndex(({ event }) => event.at !== events.at(-1)?.at) + 1;
      await this.#project(this.#entries.splice(0, ended));
      this.#state.commit();
      onProgress?.(chain.head.position);
    }
  }

  /** Waits until the tables have all that was added, which must end where a transaction did. */
  async flush(): Promise<void> {
    await this.#project(this.#entries.splice(0));
    await Promise.all(this.#sent.splice(0));
  }

  /** Follows the stored events until few are left, or until writers have proved faster. */
  async approachHead(): Promise<void> {
    for (let gap = Infinity; ;) {
      const { position } = await this.#readHead();
      const left = position - this.options.chain.head.position;
      if (left < NEAR || left >= gap) return;
      gap = left;
      await this.#addStored(position);
    }
  }

  /** Takes the rest of the stored events, in a snapshot or under the lock. */
  async reachHead(lock: '' | 'for update' = ''): Promise<HeadRow> {
    const head = await this.#readHead(lock);
    await this.#addStored();
    this.options.chain.end(head);
    await this.flush();
    return head;
  }

  async #project(entries: Entry[]): Promise<void> {
    await this.#send(projectSynchronous(entries));
    for (const entry of entries) this.#pending.push(entry);
    const due = this.#pending.findLastIndex(({ event }) => event.position <= this.#savedPosition) + 1;
    await this.#send(project(asynchronous, writtenOf(this.#pending.splice(0, due))));
  }

  #addStored(last?: number): Promise<void> {
    return this.add(storedEvents(this.client, this.real('events'), this.options.chain.head.position, last));
  }

  async #readHead(lock: '' | 'for update' = ''): Promise<HeadRow> {
    const head = await (this.options.isRemake ? findHead : readHead)(this.client, lock);
    if (!head) throw noLedger();
    checkNotNewer(head);
    if (!this.options.isRemake) this.#savedPosition = head.saved_position;
    return head;
  }

  async #send(statements: Iterable<Statement>): Promise<void> {
    for (const statement of statements) {
      const answer = this.client.query(statement);
      // Its failure is met below, or in flush.
      answer.catch(() => {});
      if (this.#sent.push(answer) > STATEMENTS_IN_FLIGHT) await this.#sent.shift();
    }
  }
}
