// Stores a ledger of this version in ledgers/: a dump, and what its brokers said of it.
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { startPostgres } from '#devstack';
import { Ledger, migrate } from '#ledger';
import { pgProgram } from '../dumps.js';
import { answersOf, LEDGERS } from './answers.js';
import { writeEveryEvent } from './every-event.js';

const [version] = parseArgs({ allowPositionals: true }).positionals;
if (!version || !/^\d[\w.-]*$/.test(version) || existsSync(new URL(`${version}.sql`, LEDGERS))) {
  console.error('Usage: npm run fixture -- VERSION\nThe version must be new: a stored ledger is never replaced.');
  process.exit(2);
}

const dir = mkdtempSync(join(tmpdir(), 'hostledger-'));
const postgres = await startPostgres({ dir, durable: false });
try {
  const url = await postgres.createDatabase('hostledger');
  await migrate({ url });
  const ledger = new Ledger({ database: { url }, log: { info() {}, warn: console.error, error: console.error } });
  await ledger.start();
  const answers = await writeEveryEvent(ledger)
    .then(() => answersOf(ledger))
    .finally(() => ledger.close());
  const dump = await pgProgram(postgres, 'pg_dump', '--no-owner', '--no-privileges', '--inserts', url);
  // Without psql's own commands, comments and settings, any client loads it into any later Postgres.
  const statements = dump.replace(/^(\\|--|SET (?!check_function_bodies)).*\n/gm, '').replace(/\n{3,}/g, '\n\n');
  writeFileSync(new URL(`${version}.sql`, LEDGERS), statements.trimStart());
  writeFileSync(new URL(`${version}.json`, LEDGERS), `${JSON.stringify(answers, undefined, 2)}\n`);
} finally {
  await postgres.stop();
  rmSync(dir, { recursive: true, force: true });
}
