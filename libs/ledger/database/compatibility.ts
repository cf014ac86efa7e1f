import { migrations } from '#migrations';
import { IncompatibleLedgerError } from './failures.js';

export const LATEST_MIGRATION = Object.keys(migrations).sort().at(-1)!;

export const newerSchema = (migration: string): IncompatibleLedgerError =>
  new IncompatibleLedgerError(
    `the database has a newer schema (${migration}) than this hostledger knows (${LATEST_MIGRATION}); upgrade hostledger`,
  );

/** Refuses a database that is not at this program's schema. `migration` is the head row's, if there is one. */
export function checkSchema(migration: string | undefined): void {
  if (migration === LATEST_MIGRATION) return;
  if (migration !== undefined && migration > LATEST_MIGRATION) throw newerSchema(migration);
  throw new IncompatibleLedgerError(
    `the database has ${migration ? 'an older schema' : 'no ledger'}; run: hostledger migrate`,
  );
}
