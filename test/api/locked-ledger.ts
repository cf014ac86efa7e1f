import pg from 'pg';
import { onTestFinished } from 'vitest';
import type { Stack } from '../support/index.js';

/** Holds the ledger's lock, so that commands stay in progress until the result is called. */
export async function lockLedger({ databaseUrl }: Stack, lock = 'select from head for update') {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  // A broker ends a holder that says nothing for some seconds.
  const alive = setInterval(() => client.query('select').catch(() => {}), 500);
  const unlock = () => (clearInterval(alive), client.end());
  onTestFinished(unlock);
  await client.query(`begin; ${lock}`);
  return unlock;
}
