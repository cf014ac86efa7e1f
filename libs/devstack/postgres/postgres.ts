import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import pg from 'pg';
import { hasCode } from '../processes/failure.js';
import { undoOnFailure, type DirectoryLock } from '../processes/lock.js';
import { LOOPBACK, rememberedPort, retryIfPortTaken } from '../processes/ports.js';
import { ensureSecret } from '../processes/secret.js';
import { ServerProcess, type Server, type TlsFiles } from '../processes/server.js';
import { waitUntil } from '../processes/wait.js';
import { ensureProgram, type EnsureOptions } from '../programs/install.js';
import { PostgresHome } from './home.js';

export interface PostgresOptions extends EnsureOptions {
  dir: string;
  /** Server settings, such as `{ max_connections: 200 }`. */
  settings?: Record<string, string | number | boolean>;
  /** Offers TLS with this certificate. The URLs do not ask for it. */
  tls?: TlsFiles;
  /** False turns fsync off: data then survives a crash of the server, but not of the machine. */
  durable?: boolean;
}

export interface Postgres extends Server {
  /** The superuser's URL for the database `postgres`. */
  readonly url: string;
  readonly port: number;
  /** Holds `psql`, `pg_dump` and the rest. */
  readonly binDir: string;
  databaseUrl(name: string): string;
  /** Makes the database unless it exists, and returns its URL. */
  createDatabase(name: string): Promise<string>;
  /** Copies this server and makes the copy synchronous: from then on no commit is acknowledged without it. */
  startStandby(options: { dir: string }): Promise<PostgresStandby>;
}

export interface PostgresStandby extends Postgres {
  /** Resolves once the standby accepts writes. */
  promote(): Promise<void>;
}

const SUPERUSER = 'postgres';
const DUPLICATE_DATABASE = '42P04';
const UNIQUE_VIOLATION = '23505';

/** Starts a private Postgres on loopback with password authentication, keeping its data in `dir`. */
export async function startPostgres(options: PostgresOptions): Promise<Postgres> {
  const binDir = dirname(await ensureProgram('postgres', options));
  return retryIfPortTaken(() => new PrivatePostgres({ ...options, dir: resolve(options.dir) }, binDir).started());
}

class PrivatePostgres implements PostgresStandby {
  port = 0;
  readonly died: Server['died'];
  readonly stop: Server['stop'];
  readonly crash: Server['crash'];
  #password = '';
  readonly #home: PostgresHome;
  readonly #server: ServerProcess;

  constructor(
    private readonly options: PostgresOptions,
    readonly binDir: string,
    private readonly primary?: PrivatePostgres,
  ) {
    this.#home = new PostgresHome(options.dir, binDir);
    // SIGQUIT ends every backend at once with nothing flushed, where SIGKILL would reach the postmaster alone.
    this.#server = new ServerProcess(
      options.dir,
      async (lock) => ({
        ...this.#home.command('postgres', await this.#prepare(lock)),
        stopSignal: 'SIGINT',
        ready: async () => (await this.#query('select 1')).length === 1,
      }),
      'SIGQUIT',
    );
    ({ died: this.died, stop: this.stop, crash: this.crash } = this.#server);
  }

  get pid(): number | undefined {
    return this.#server.pid;
  }

  get url(): string {
    return this.databaseUrl('postgres');
  }

  readonly start = (): Promise<void> => this.#server.start().finally(() => this.#home.close());

  async started(): Promise<this> {
    await this.start();
    return this;
  }

  databaseUrl(name: string): string {
    return `postgres://${SUPERUSER}:${this.#password}@${LOOPBACK}:${this.port}/${name}`;
  }

  async createDatabase(name: string): Promise<string> {
    if (!/^[\w-]{1,63}$/.test(name)) {
      throw new Error(`a database's name has 1 to 63 letters, digits, "_" or "-", unlike ${JSON.stringify(name)}`);
    }
    try {
      await this.#query(`create database ${pg.escapeIdentifier(name)}`);
    } catch (error) {
      if (!hasCode(error, DUPLICATE_DATABASE, UNIQUE_VIOLATION)) throw error;
    }
    return this.databaseUrl(name);
  }

  async startStandby({ dir }: { dir: string }): Promise<PostgresStandby> {
    const options = { ...this.options, dir: resolve(dir) };
    const standby = await retryIfPortTaken(() => new PrivatePostgres(options, this.binDir, this).started());
    await undoOnFailure(standby.stop, async () => {
      await this.#query(`alter system set synchronous_standby_names = '*'`);
      await this.#query('select pg_reload_conf()');
      const synchronous = `select from pg_stat_replication where sync_state = 'sync' and state = 'streaming'`;
      if (!(await waitUntil(async () => (await this.#query(synchronous)).length > 0, 60_000))) {
        throw new Error(`the standby did not catch up; see ${join(options.dir, 'postgres.log')}`);
      }
    });
    return standby;
  }

  async promote(): Promise<void> {
    // A copy of a primary that already had a standby would wait for one of its own.
    await this.#query('alter system reset synchronous_standby_names');
    await this.#query('select pg_reload_conf()');
    if ((await this.#query('select where pg_promote(true, 60)')).length === 0) {
      throw new Error(`the standby was not promoted in 60 s; see ${join(this.options.dir, 'postgres.log')}`);
    }
  }

  /** Readies the directory and returns the server's arguments. */
  async #prepare(lock: DirectoryLock): Promise<string[]> {
    const { dir, settings, tls, durable = true } = this.options;
    const { primary } = this;
    this.#home.open();
    this.#password = ensureSecret(join(dir, 'postgres.password'), primary && (() => primary.#password));
    if (!this.#home.hasData) await this.#createData(lock, durable ? [] : ['--no-sync']);
    this.port ||= await rememberedPort(dir, 'postgres');
    const all = {
      ...(!durable && { fsync: 'off', full_page_writes: 'off' }),
      // Enough for a standby that was down for a while to catch up.
      wal_keep_size: '256MB',
      ...(tls && {
        ssl: 'on',
        ssl_cert_file: this.#home.give('server.crt', readFileSync(tls.certFile)),
        ssl_key_file: this.#home.give('server.key', readFileSync(tls.keyFile)),
      }),
      // No Unix socket, whose path could not be longer than about 100 bytes.
      unix_socket_directories: '',
      ...settings,
      listen_addresses: LOOPBACK,
      port: this.port,
    };
    return ['-D', this.#home.seenAs('data'), ...Object.entries(all).flatMap((pair) => ['-c', pair.join('=')])];
  }

  #createData(lock: DirectoryLock, syncArgs: string[]): Promise<void> {
    const args = [`--username=${SUPERUSER}`, ...syncArgs];
    if (this.primary) {
      args.push(`--host=${LOOPBACK}`, `--port=${this.primary.port}`, '--checkpoint=fast', '--write-recovery-conf');
      return this.#home.createData(lock, 'pg_basebackup', args, { PGPASSWORD: this.#password });
    }
    const passwordFile = this.#home.give('password', this.#password);
    args.push('--auth=scram-sha-256', `--pwfile=${passwordFile}`, '--encoding=UTF8', '--locale=C');
    return this.#home.createData(lock, 'initdb', args);
  }

  async #query(sql: string): Promise<unknown[]> {
    const client = new pg.Client({ connectionString: this.url, ssl: false, connectionTimeoutMillis: 10_000 });
    // A lost connection also fails the call in progress, which is where it is reported.
    client.on('error', () => undefined);
    try {
      await client.connect();
      return (await client.query(sql)).rows;
    } finally {
      await client.end();
    }
  }
}
