import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { startPostgres, type Postgres } from '../index.js';
import { makeCertificate, tempDirs } from '../testing/index.js';

const tempDir = tempDirs();
// The temporary directory is closed to other users, as /root is, and the path is too long for a Unix socket.
const dir = join(tempDir(), `it's ${'long '.repeat(25)}`);
const tls = makeCertificate(tempDir());
let postgres: Postgres;

async function query(connectionString: string, sql: string, ssl?: { ca: Buffer }) {
  const client = new pg.Client({ connectionString, ssl });
  try {
    await client.connect();
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

beforeAll(async () => void (postgres = await startPostgres({ dir, tls, settings: { work_mem: '5MB' } })));
afterAll(() => postgres?.stop());

it('is durable by default and takes settings', async () => {
  const sql = `select current_setting('fsync') as fsync, current_setting('work_mem') as memory`;
  expect(await query(postgres.url, sql)).toEqual([{ fsync: 'on', memory: '5MB' }]);
});

it('asks for the password', async () => {
  const wrong = Object.assign(new URL(postgres.url), { password: 'wrong' });
  await expect(query(wrong.href, 'select')).rejects.toThrow('password authentication failed');
});

it('offers TLS', async () => {
  const sql = 'select ssl from pg_stat_ssl where pid = pg_backend_pid()';
  expect(await query(postgres.url, sql, { ca: readFileSync(tls.caFile) })).toEqual([{ ssl: true }]);
});

it('refuses a second server on its directory', async () => {
  await expect(startPostgres({ dir })).rejects.toThrow('is in use by process');
});

it('keeps its data and address through a crash and through a new start', async () => {
  const url = await postgres.createDatabase('kept');
  await query(url, 'create table facts as select 7 as n');
  await postgres.crash();
  await expect(query(url, 'select')).rejects.toThrow('ECONNREFUSED');
  await postgres.start();
  expect(readFileSync(join(dir, 'postgres.log'), 'utf8')).toContain('automatic recovery in progress');
  await postgres.stop();
  postgres = await startPostgres({ dir });
  expect(await postgres.createDatabase('kept')).toBe(url);
  expect(await query(url, 'table facts')).toEqual([{ n: 7 }]);
});

it('holds a commit back until the standby has it, and fails over', async () => {
  const standby = await postgres.startStandby({ dir: tempDir() });
  onTestFinished(standby.stop);
  await standby.crash();
  const commit = query(postgres.url, 'create table copied as select 8 as n');
  await expect
    .poll(() => query(postgres.url, `select from pg_stat_activity where wait_event = 'SyncRep'`))
    .toHaveLength(1);
  await standby.start();
  await commit;
  await postgres.crash();
  await standby.promote();
  await query(standby.url, 'insert into copied values (9)');
  expect(await query(standby.url, 'table copied order by n')).toEqual([{ n: 8 }, { n: 9 }]);
});
