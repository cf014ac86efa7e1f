import { setImmediate as nextTurn } from 'node:timers/promises';
import pg from 'pg';
import { clientConfig, type Database } from '../database/connection.js';
import { sqlState } from '../database/failures.js';
import { checkSchema } from '../database/migrate.js';
import type { Statement } from '../database/statement.js';

export const CHANNEL = 'hostledger';

/** A server that is silent this long is given up, with whatever it was asked. */
const ANSWER_MS = 15_000;
const SLICE_MS = 25;
const KEEP_ALIVE_MS = 500;
const STATEMENTS_IN_FLIGHT = 16;
const UNDEFINED_FUNCTION = '42883';

/**
 * A frozen broker loses the lock by the timeouts. The writer's statements are all lookups by key, and are planned once,
 * so the planner must not choose a scan while the tables are still small.
 */
const SETTINGS = `
  set idle_in_transaction_session_timeout = '5s'; set tcp_user_timeout = '5s'; set lock_timeout = '1s';
  set jit = off; set plan_cache_mode = force_generic_plan;
  set enable_seqscan = off; set enable_hashjoin = off; set enable_mergejoin = off; set enable_bitmapscan = off;
  select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') in ('off', 'local');
  listen ${CHANNEL}`;

/** No setting frees a backend that waits for the rest of a large statement. One that waits for its standby is left alone. */
const END_STALLED_HOLDER = `
  select pg_terminate_backend(a.pid), a.pid from pg_stat_activity a, head
  where a.backend_xid = head.xmax and a.wait_event in ('ClientRead', 'ClientWrite')
    and a.state_change < clock_timestamp() - interval '5 seconds'`;

/** The writer's one connection. Statements are pipelined, so that a batch costs two round trips. */
export class Session {
  /** Of the server and the database, as `database_identity()` gives it. */
  identity = '';
  broken = false;
  readonly #client: pg.Client;
  #warning: string | undefined;
  #lastSent = 0;
  #lastBreath = 0;

  private constructor(database: Database, onNotified: (position: number) => void) {
    this.#client = new pg.Client({ ...clientConfig(database), pipeline: true });
    this.#client.on('error', () => (this.broken = true));
    this.#client.on('notification', ({ payload }) => onNotified(Number(payload)));
    this.#client.on('notice', ({ code, message }) => (this.#warning = code === '00000' ? this.#warning : message));
  }

  static async open(database: Database, onNotified: (position: number) => void): Promise<Session> {
    const session = new Session(database, onNotified);
    try {
      await session.#client.connect();
      await session.query({ text: SETTINGS });
      const [row] = await session.query<{ identity: string }>({ text: 'select database_identity() as identity' });
      session.identity = row!.identity;
      return session;
    } catch (error) {
      session.close();
      if (sqlState(error) === UNDEFINED_FUNCTION) checkSchema(undefined);
      throw error;
    }
  }

  /** Sends statements in one write, and gives the rows of each. After an error in a transaction the rest fail too. */
  async pipeline(statements: readonly Statement[]): Promise<pg.QueryResultRow[][]> {
    const { stream } = this.#client.connection;
    const watchdog = setTimeout(
      () => stream.destroy(new Error(`Postgres gave no answer in ${ANSWER_MS} ms`)),
      ANSWER_MS,
    );
    stream.cork();
    const answers = statements.map((statement) => this.#client.query(statement).finally(() => watchdog.refresh()));
    stream.uncork();
    const settled = await Promise.allSettled(answers);
    clearTimeout(watchdog);
    this.#lastSent = this.#lastBreath = performance.now();
    return settled.map((answer) => {
      if (answer.status === 'rejected') throw answer.reason;
      return answer.value.rows;
    });
  }

  async query<R extends pg.QueryResultRow>(statement: Statement): Promise<R[]> {
    const [rows] = await this.pipeline([statement]);
    return rows as R[];
  }

  /** Runs the transaction's last statements, and returns only if the commit is as durable as the server can make it. */
  async commit(statements: Iterable<Statement>): Promise<void> {
    let waiting: Statement[] = [];
    for (const statement of statements) {
      if (waiting.push(statement) < STATEMENTS_IN_FLIGHT && performance.now() - this.#lastSent < KEEP_ALIVE_MS)
        continue;
      await this.pipeline(waiting);
      waiting = [];
    }
    this.#warning = undefined;
    await this.pipeline([...waiting, { text: 'commit' }]);
    // Postgres only warns when the wait for the standby is cancelled, and the commit may then be lost in a failover.
    if (this.#warning !== undefined) throw new Error(`the commit came with a warning: ${this.#warning}`);
  }

  get isDueToBreathe(): boolean {
    return performance.now() - this.#lastBreath > SLICE_MS;
  }

  /** In long work: lets the process answer probes, and shows Postgres that this broker is not frozen. */
  async breathe(): Promise<void> {
    if (performance.now() - this.#lastSent > KEEP_ALIVE_MS) await this.query({ text: 'select' });
    else await nextTurn();
    this.#lastBreath = performance.now();
  }

  async endStalledHolder(): Promise<number | undefined> {
    const [ended] = await this.query<{ pid: number }>({ text: END_STALLED_HOLDER });
    return ended?.pid;
  }

  close(): void {
    this.broken = true;
    this.#client.end().catch(() => {});
  }
}
