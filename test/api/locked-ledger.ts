import pg from 'pg';
import { onTestFinished } from 'vitest';
import type { Stack } from '../support/index.js';

/** Holds the ledger's lock, so that commands stay in progress until the result is called. */
export async function lockLedger({ databaseUrl }: Stack) {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  const unlock = () => client.end();
  onTestFinished(unlock);
  await client.query('begin; select from head for update');
  return unlock;
}
