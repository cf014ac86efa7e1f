import { type Command, Option } from 'commander';
import { leaf } from '../command/define.js';
import { action } from '../command/session.js';
import { Progress } from '../output/progress.js';
import { counted } from '../output/text.js';

const VERBS = { check: 'Checked', remake: 'Replayed' };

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
        const progress = new Progress();
        const { ran, remade } = await migrate(access, {
          onProgress: (step, position, total) =>
            progress.update(`${VERBS[step]} ${position} of ${counted(Math.max(position, total), 'event')}`),
        })
          .catch((error: unknown) => {
            throw databaseError(access.url, error);
          })
          .finally(() => progress.clear());
        const done = ran.map((name) => `Ran ${name}`);
        if (remade)
          done.push(
            `Remade the read tables in record format ${remade.toFormat}, from ${counted(remade.events, 'event')}`,
          );
        if (servingRole) await grantServingRole(access, servingRole);
        const granted = servingRole ? [`${servingRole} may serve: it can read and add events, and change none`] : [];
        await print.result({ ran, remade, servingRole }, { lines: [...done, 'The schema is up to date', ...granted] });
      }),
    );
}
