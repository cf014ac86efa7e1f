import { chownSync, closeSync, existsSync, fchownSync, mkdirSync, openSync } from 'node:fs';
import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprintOf, hasProcFs } from '../processes/identity.js';
import type { DirectoryLock } from '../processes/lock.js';
import { runProcess, type ProcessOptions } from '../processes/process.js';
import { withoutVariables } from '../processes/server.js';
import { unprivilegedUser } from '../processes/user.js';

/**
 * The folder that Postgres's programs work in. Under root they run as "nobody", who may be unable to walk to it (from
 * /root, say). They then get it as an open descriptor and reach it through /proc, so the data stays where the user
 * asked for it and no permission on the way has to be loosened.
 */
export class PostgresHome {
  readonly #user = unprivilegedUser();
  readonly #path: string;
  #descriptor: number | undefined;

  constructor(
    private readonly dir: string,
    private readonly binDir: string,
  ) {
    this.#path = join(dir, 'postgres');
  }

  get hasData(): boolean {
    return existsSync(join(this.#path, 'data'));
  }

  /** Call with the directory locked, and `close` once the programs have started. */
  open(): void {
    const created = mkdirSync(this.#path, { recursive: true, mode: 0o700 });
    if (created && this.#user) chownSync(this.#path, this.#user.uid, this.#user.gid);
    const { uid } = statSync(this.#path);
    if (uid >>> 0 !== (this.#user?.uid ?? process.getuid?.() ?? uid) >>> 0) {
      throw new Error(`${this.#path} was made by another user (uid ${uid}); run as before or choose another directory`);
    }
    if (this.#user && hasProcFs) this.#descriptor ??= openSync(this.#path, 'r');
    this.#forgetDeadServer();
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  /** The path by which Postgres's programs reach a file of this folder. */
  seenAs(name: string): string {
    return join(this.#descriptor === undefined ? this.#path : '/proc/self/fd/4', name);
  }

  /** Writes a file that only Postgres can read, and returns its path for Postgres. */
  give(name: string, content: string | Buffer): string {
    const path = join(this.#path, name);
    rmSync(path, { force: true });
    const file = openSync(path, 'wx', 0o600);
    try {
      writeFileSync(file, content);
      if (this.#user) fchownSync(file, this.#user.uid, this.#user.gid);
    } finally {
      closeSync(file);
    }
    return this.seenAs(name);
  }

  command(program: string, args: string[], env: NodeJS.ProcessEnv = {}): ProcessOptions {
    return {
      name: program,
      command: join(this.binDir, program),
      args,
      env: { ...withoutVariables(/^PG/), LC_ALL: 'C', TZ: 'UTC', HOME: this.seenAs(''), ...env },
      cwd: '/',
      logFile: join(this.dir, 'postgres.log'),
      user: this.#user,
      descriptor: this.#descriptor,
    };
  }

  /** Fills the data directory under another name first, so that an interrupted attempt is never taken for data. */
  async createData(lock: DirectoryLock, program: string, args: string[], env?: NodeJS.ProcessEnv): Promise<void> {
    const draft = join(this.#path, 'data.new');
    rmSync(draft, { recursive: true, force: true });
    await runProcess({ ...this.command(program, ['--pgdata', this.seenAs('data.new'), ...args], env), lock });
    renameSync(draft, join(this.#path, 'data'));
  }

  /** Removes a stale pid file. Postgres mistakes a zombie process, common in containers, for a running server. */
  #forgetDeadServer(): void {
    const file = join(this.#path, 'data', 'postmaster.pid');
    if (!existsSync(file)) return;
    const pid = Number.parseInt(readFileSync(file, 'utf8'), 10);
    if (!(pid > 0) || !fingerprintOf(pid)) rmSync(file);
  }
}
