import { setImmediate as nextTurn } from 'node:timers/promises';
import pg from 'pg';
import { clientConfig, type Database } from './connection.js';
import { isUndefinedTable } from './failures.js';
import { checkVersions, noLedger, type Versions } from './compatibility.js';
import type { Statement } from './statement.js';
import type { Log } from '../log.js';
import { type Prepared, RoundTrip } from './round-trip.js';

export const CHANNEL = 'hostledger';

export const BEGIN: Statement = { name: 'begin', text: 'begin' };
const COMMIT: Statement = { name: 'commit', text: 'commit' };

/** If Postgres does not answer for this long, the connection is closed and its statements fail. */
const ANSWER_MS = 15_000;
const REPLACE_MS = 1000;
const SLICE_MS = 25;
const KEEP_ALIVE_MS = 500;
const STATEMENTS_IN_FLIGHT = 16;

/** `head.*` works on every schema, so an older one is refused by name before a statement misses one of its columns. */
const OPENING = 'select head.*, database_identity() as database from head';

/**
 * The timeouts take the lock from a frozen broker. The writer's statements are all lookups by key, and are planned once,
 * so the planner must not choose a scan while the tables are still small.
 */
const SETTINGS = `
  set idle_in_transaction_session_timeout = '5s'; set tcp_user_timeout = '5s'; set lock_timeout = '1s';
  set default_transaction_isolation = 'read committed'; set jit = off; set plan_cache_mode = force_generic_plan;
  set enable_seqscan = off; set enable_hashjoin = off; set enable_mergejoin = off; set enable_bitmapscan = off;
  select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') in ('off', 'local')`;

/**
 * No timeout ends a backend that is waiting for the rest of a large statement, so a replica that needs its lock does.
 * A backend that is waiting for the standby is left alone.
 */
const endStalledHolderOf = (table: string): string => `
  select pg_terminate_backend(a.pid), a.pid from pg_stat_activity a, ${table} locked
  where a.backend_xid = locked.xmax and a.wait_event in ('ClientRead', 'ClientWrite')
    and a.state_change < clock_timestamp() - interval '5 seconds'`;

/** A connection that writes the ledger, with statements sent together. */
export class Session {
  /** Of the server and the database, as `database_identity()` gives it. */
  identity = '';
  broken = false;
  readonly #client: pg.Client;
  readonly #prepared: Prepared = new Map();
  /** One timer serves all round trips, since a new one for each costs more. */
  readonly #watchdog = setTimeout(() => this.#giveUpIfWaiting(), ANSWER_MS).unref();
  #unanswered = 0;
  #warning: string | undefined;
  /** The last round trip was a whole transaction, which Postgres ends by itself, also after an error. */
  #wasWhole = false;
  #isBeingReplaced = false;
  #lastSent = 0;
  #lastYield = 0;

  private constructor(database: Database) {
    this.#client = new pg.Client(clientConfig(database));
    this.#client.on('error', () => (this.broken = true));
    this.#client.on('notice', ({ code, message }) => (this.#warning = code === '00000' ? this.#warning : message));
  }

  static async open(database: Database, onNotified?: (position: number) => void): Promise<Session> {
    const session = new Session(database);
    session.#client.on('notification', ({ payload }) => onNotified?.(Number(payload)));
    try {
      await session.#client.connect();
      await session.#watched(session.#client.query(onNotified ? `${SETTINGS}; listen ${CHANNEL}` : SETTINGS));
      const [row] = await session.query<Versions & { database: string }>({ text: OPENING });
      checkVersions(row);
      session.identity = row!.database;
      return session;
    } catch (error) {
      session.close();
      throw isUndefinedTable(error) ? noLedger() : error;
    }
  }

  /** Sends statements in one write, and gives the rows of each. After an error, the caller must roll back. */
  pipeline(statements: readonly Statement[]): Promise<pg.QueryResultRow[][]> {
    this.#wasWhole = false;
    return this.#watched(
      new Promise((resolve, reject) => this.#client.query(new RoundTrip(statements, this.#prepared, resolve, reject))),
    );
  }

  async query<R extends pg.QueryResultRow>(statement: Statement): Promise<R[]> {
    const [rows] = await this.pipeline([statement]);
    return rows as R[];
  }

  /** Runs a transaction's last statements, and returns only if the commit is as durable as the server can make it. */
  async commit(statements: Iterable<Statement>): Promise<void> {
    let waiting: Statement[] = [];
    let sent: Promise<unknown> | undefined;
    try {
      // A long transaction goes in parts, and each is made while Postgres works on the last.
      for (const statement of statements) {
        if (waiting.push(statement) >= STATEMENTS_IN_FLIGHT || this.#isSilent()) {
          await sent;
          (sent = this.pipeline(waiting)).catch(() => {});
          waiting = [];
        }
        if (sent) await nextTurn();
      }
    } finally {
      if (sent) await sent;
    }
    this.#warning = undefined;
    // Postgres runs one round trip as one transaction, so one that begins in it needs neither BEGIN nor COMMIT.
    const isWhole = waiting[0] === BEGIN;
    const answer = this.pipeline(isWhole ? waiting.slice(1) : [...waiting, COMMIT]);
    this.#wasWhole = isWhole;
    await answer;
    if (this.#client.getTransactionStatus() !== 'I') throw new Error('the transaction is still open');
    // Postgres only warns when the wait for the standby is cancelled, and the commit may then be lost in a failover.
    if (this.#warning !== undefined) throw new Error(`the commit came with a warning: ${this.#warning}`);
  }

  async rollback(): Promise<void> {
    if (!this.#wasWhole) await this.query({ text: 'rollback' });
  }

  get shouldYield(): boolean {
    return performance.now() - this.#lastYield > SLICE_MS;
  }

  /** Restarts the timers of `yield`. Time spent idle outside a transaction does not count. */
  resetTimers(): void {
    this.#lastSent = this.#lastYield = performance.now();
  }

  /** Call it during long work: the event loop gets a turn, and Postgres sees that this broker is not frozen. */
  async yield(): Promise<void> {
    if (this.#isSilent()) await this.query({ text: 'select' });
    else await nextTurn();
    this.#lastYield = performance.now();
  }

  async endStalledHolder(table: 'head' | 'saved', log: Log): Promise<void> {
    const [ended] = await this.query<{ pid: number }>({ text: endStalledHolderOf(table) });
    if (ended) log.warn({ pid: ended.pid }, "ended a stalled connection that held the ledger's lock");
  }

  /** A session that began read-only stays so, even once the database, or the one behind its address, takes writes again. */
  replaceSoon(): void {
    if (!this.#isBeingReplaced) setTimeout(() => (this.broken = true), REPLACE_MS).unref();
    this.#isBeingReplaced = true;
  }

  close(): void {
    this.broken = true;
    this.#client.end().catch(() => {});
  }

  #isSilent(): boolean {
    return performance.now() - this.#lastSent > KEEP_ALIVE_MS;
  }

  async #watched<T>(answer: Promise<T>): Promise<T> {
    if (this.#unanswered++ === 0) this.#watchdog.refresh();
    try {
      return await answer;
    } finally {
      if (--this.#unanswered > 0) this.#watchdog.refresh();
      this.resetTimers();
    }
  }

  #giveUpIfWaiting(): void {
    if (this.#unanswered > 0)
      this.#client.connection.stream.destroy(new Error(`Postgres gave no answer in ${ANSWER_MS} ms`));
  }
}
