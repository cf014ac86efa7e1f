export type { Database } from './database/connection.js';
export { causeOf, IncompatibleLedgerError } from './database/failures.js';
export { migrate } from './database/migrate.js';
export { Imports } from './imports/imports.js';
export { Ledger, type LedgerOptions } from './ledger.js';
export { type Caller, type Outcome, SYSTEM } from './writer/jobs.js';
export type { Committed } from './writer/replica.js';
