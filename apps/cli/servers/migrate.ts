import { type Command, Option } from 'commander';
import { leaf } from '../command/define.js';
import { action } from '../command/session.js';

export function define(command: Command): void {
  leaf(command, [
    'HOSTLEDGER_DATABASE_URL=postgres://owner@db.example.com/hostledger hostledger migrate',
    'hostledger migrate --serving-role hostledger_broker',
  ])
    .addOption(
      new Option('--serving-role <name>', 'Grant this database role what serve needs, and no more').env(
        'HOSTLEDGER_SERVING_ROLE',
      ),
    )
    .action(
      action(async ({ database, print }, { servingRole }: { servingRole?: string }) => {
        const access = database();
        const [{ grantServingRole, migrate }, { databaseError }] = await Promise.all([
          import('#ledger'),
          import('./database-error.js'),
        ]);
        const ran = await migrate(access).catch((error: unknown) => {
          throw databaseError(access.url, error);
        });
        if (servingRole) await grantServingRole(access, servingRole);
        const granted = servingRole ? [`${servingRole} may serve: it can read and add events, and change none`] : [];
        await print.result(
          { ran, servingRole },
          { lines: [...ran.map((name) => `Ran ${name}`), 'The schema is up to date', ...granted] },
        );
      }),
    );
}
