import { chownSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, LOOPBACK, retryIfPortTaken } from '../processes/ports.js';
import { startProcess } from '../processes/process.js';
import { unprivilegedUser } from '../processes/user.js';
import { ensureProgram, type EnsureOptions } from '../programs/install.js';

export interface PgBouncerOptions extends EnsureOptions {
  /** For root, `nobody` must be able to reach it. */
  dir: string;
  /** The database, with the user and password that clients give too. */
  databaseUrl: string;
}

export interface PgBouncer {
  /** The same database through the pooler. */
  readonly url: string;
  stop(): Promise<unknown>;
}

/** Starts a private PgBouncer on loopback in session mode, with its defaults otherwise. */
export async function startPgBouncer({ dir, databaseUrl, ...options }: PgBouncerOptions): Promise<PgBouncer> {
  const command = await ensureProgram('pgbouncer', options);
  const target = new URL(databaseUrl);
  const user = unprivilegedUser();
  const give = (name: string, lines: string[]): string => {
    const file = join(dir, name);
    writeFileSync(file, `${lines.join('\n')}\n`, { mode: 0o600 });
    if (user) chownSync(file, user.uid, user.gid);
    return file;
  };
  mkdirSync(dir, { recursive: true });
  const users = give('users.txt', [`"${target.username}" "${target.password}"`]);
  return retryIfPortTaken(async () => {
    const port = await freePort();
    const config = give('pgbouncer.ini', [
      '[databases]',
      `* = host=${target.hostname} port=${target.port}`,
      '[pgbouncer]',
      `listen_addr = ${LOOPBACK}`,
      `listen_port = ${port}`,
      'unix_socket_dir =',
      'pool_mode = session',
      'auth_type = scram-sha-256',
      `auth_file = ${users}`,
    ]);
    const logFile = join(dir, 'pgbouncer.log');
    // On SIGINT and SIGTERM it waits for its clients to leave.
    const stopSignal = 'SIGKILL';
    const running = await startProcess({
      name: 'pgbouncer',
      command,
      args: [config],
      cwd: '/',
      logFile,
      user,
      stopSignal,
      ready: /process up/,
    });
    return { url: Object.assign(new URL(databaseUrl), { port: String(port) }).href, stop: () => running.stop() };
  });
}
