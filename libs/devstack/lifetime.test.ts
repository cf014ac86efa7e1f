import { chmodSync, chownSync, copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { ensureProgram, startProcess } from './index.js';
import { fingerprintOf } from './processes/identity.js';
import { isRoot, unprivilegedUser } from './processes/user.js';
import { tempDirs } from './testing/index.js';
import { compileDevstack } from './testing/scripts.js';

const tempDir = tempDirs();
const code = tempDir();

// Adds a row at each start, and says which processes it runs.
const PARENT = `
import pg from 'pg';
import { startNats, startPostgres } from './index.js';
const postgres = await startPostgres({ dir: 'postgres', durable: false });
const nats = await startNats({ dir: 'nats' });
const client = new pg.Client(postgres.url);
await client.connect();
await client.query('create table if not exists starts (); insert into starts default values');
const starts = (await client.query('table starts')).rowCount;
await client.end();
process.once('SIGINT', async () => console.log('alive at Ctrl-C:', await postgres.createDatabase('late').then(postgres.stop).then(nats.stop).then(() => true)));
console.log(JSON.stringify({ starts, uid: process.getuid(), ports: [postgres.port, nats.port], pids: [postgres.pid, nats.pid] }));
`;

beforeAll(async () => {
  compileDevstack(code);
  writeFileSync(join(code, 'parent.js'), PARENT);
  // Root's own Node and NATS may lie in its closed home.
  if (isRoot) copyFileSync(process.execPath, join(code, 'node'));
  copyFileSync(await ensureProgram('nats-server'), join(code, 'nats-server'));
  chmodSync(code, 0o755);
});

const users = [
  { who: 'this user', user: undefined },
  ...(isRoot ? [{ who: 'an ordinary user', user: unprivilegedUser() }] : []),
];

it.for(users)('as $who, servers end with a killed parent and the next start finds the data', async ({ user }) => {
  const cwd = tempDir();
  if (user) chownSync(cwd, user.uid, user.gid);
  const env = {
    HOME: cwd,
    HOSTLEDGER_POSTGRES_BIN: await ensureProgram('postgres'),
    HOSTLEDGER_NATS_SERVER_BIN: join(code, 'nats-server'),
  };
  async function startParent() {
    const command = user ? join(code, 'node') : process.execPath;
    const [args, logFile] = [[join(code, 'parent.js')], join(tempDir(), 'log')];
    const parent = await startProcess({ name: 'parent', command, args, cwd, env, user, logFile, ready: /"pids".*\n/ });
    onTestFinished(async () => void (await parent.stop()));
    return { parent, ...JSON.parse(parent.output()) };
  }

  const first = await startParent();
  expect(first).toMatchObject({ starts: 1, uid: user?.uid ?? process.getuid?.() });
  expect(first.pids.filter(fingerprintOf)).toHaveLength(2);
  await expect(startParent()).rejects.toThrow(`is in use by process ${first.parent.pid}`);
  process.kill(first.pids[1], 'SIGSTOP');
  process.kill(-first.parent.pid, 'SIGKILL');
  await expect.poll(() => first.pids.filter(fingerprintOf)).toEqual([]);

  const second = await startParent();
  expect(second).toMatchObject({ starts: 2, ports: first.ports });
  process.kill(second.pids[0], 'SIGKILL');
  second.parent.kill('SIGKILL');
  await second.parent.exited;

  const third = await startParent();
  expect(third.starts).toBe(3);
  process.kill(-third.parent.pid, 'SIGINT');
  expect(await third.parent.exited).toEqual({ code: 0, signal: null });
  expect(third.parent.output()).toContain('alive at Ctrl-C: true');
});
