import { RECORD_FORMAT } from '#domain';
import { migrations } from '#migrations';
import { IncompatibleLedgerError } from './failures.js';
import type { HeadRow } from './schema.js';

export const LATEST_MIGRATION = Object.keys(migrations).sort().at(-1)!;

/** What the head row says of the database's shape. */
export type Versions = Pick<HeadRow, 'migration' | 'record_format'>;

const needsMigration = (what: string): IncompatibleLedgerError =>
  new IncompatibleLedgerError(`the database has ${what}; run: hostledger migrate`);

export const noLedger = (): IncompatibleLedgerError => needsMigration('no ledger');

function needsUpgrade(what: string, stored: string | number, known: string | number): IncompatibleLedgerError {
  return new IncompatibleLedgerError(
    `the database has a newer ${what} (${stored}) than this hostledger knows (${known}); upgrade hostledger`,
  );
}

/** Refuses a database that a later version has migrated. There is no way down. */
export function checkNotNewer({ migration, record_format: format }: Versions): void {
  if (migration > LATEST_MIGRATION) throw needsUpgrade('schema', migration, LATEST_MIGRATION);
  if (format > RECORD_FORMAT) throw needsUpgrade('record format', format, RECORD_FORMAT);
}

/** Refuses a database whose schema or record format is not this program's. */
export function checkVersions(stored: Versions | undefined): void {
  if (!stored) throw noLedger();
  checkNotNewer(stored);
  if (stored.migration !== LATEST_MIGRATION) throw needsMigration('an older schema');
  if (stored.record_format !== RECORD_FORMAT) {
    throw needsMigration(
      `an older record format (${stored.record_format}) than this hostledger uses (${RECORD_FORMAT})`,
    );
  }
}
