import type { Command } from 'commander';
import { leaf } from '../frame/define.js';
import { action } from '../frame/session.js';

export function define(command: Command): void {
  leaf(command, ['HOSTLEDGER_DATABASE_URL=postgres://owner@db.example.com/hostledger hostledger migrate']).action(
    action(async ({ database, print }) => {
      const access = database();
      const [{ migrate }, { databaseError }] = await Promise.all([import('#ledger'), import('./database-error.js')]);
      const ran = await migrate(access).catch((error: unknown) => {
        throw databaseError(access.url, error);
      });
      await print.result({ ran }, { lines: [...ran.map((name) => `Ran ${name}`), 'The schema is up to date'] });
    }),
  );
}
