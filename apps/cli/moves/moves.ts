import type { Command } from 'commander';
import type { Input } from '#client';
import type { Target } from '#contracts';
import { leaf, verb } from '../command/define.js';
import { follow, TIMEOUT_FLAG } from '../command/follow.js';
import { listVerb, printList } from '../command/paging.js';
import { action, type Invocation, online } from '../command/session.js';
import { UsageError } from '../errors.js';
import { DRY_RUN, OF_TENANT, REASON } from '../input/flags.js';
import { milliseconds } from '../input/times.js';
import { target } from '../input/values.js';
import { note } from '../output/progress.js';
import { moveColumns, printMove, progressOf } from './views.js';

type MoveFlags = { from?: Target; to?: Target; dryRun?: true; wait: boolean; timeout?: number };

async function start({ connect, print }: Invocation, { from, to, dryRun, wait, timeout }: MoveFlags): Promise<void> {
  if (!from || !to) throw new UsageError('give --from CLUSTER/NAMESPACE and --to CLUSTER/NAMESPACE');
  const client = await connect();
  let move = await client.moves.start({ from, to, dryRun });
  if (dryRun || !wait) return printMove(print, move, dryRun);
  const { id, tenant } = move;
  note(`Move ${id} has begun. It goes on if you stop waiting, and the same command waits again.`);
  let told: string | undefined;
  await follow(client, {
    read: (options) => client.request('moves.get', { id }, options),
    about: { tenant },
    timeoutMs: timeout,
    isDone(latest) {
      move = latest;
      if (move.phase === 'Done' || move.phase === 'Aborted') return true;
      if (progressOf(move) !== told) note((told = progressOf(move)));
      return false;
    },
  });
  await printMove(print, move);
  if (move.phase === 'Aborted') throw new Error('the move was aborted, and the claims stay where they were');
  if (move.phase !== 'Done')
    throw new Error('the move is not done yet, and goes on; `hostledger status` shows if it is stuck');
}

export function define(move: Command): void {
  leaf(move, ['hostledger move --from dev/team-a --to dev-2/team-a --dry-run', 'hostledger move list'])
    .option('--from <cluster/namespace>', 'Where the claims are', target)
    .option('--to <cluster/namespace>', 'Another namespace of the same tenant', target)
    .option(...DRY_RUN)
    .option('--no-wait', 'Return once the move has begun')
    .option(...TIMEOUT_FLAG, milliseconds)
    .action(action(start));

  listVerb(move, 'List moves', ['hostledger move list --tenant team-a'])
    .option(...OF_TENANT)
    .action(
      online((session, filter: Input<'moves.list'>) =>
        printList(session, 'moves.list', filter, moveColumns, 'No move was found.'),
      ),
    );

  verb(move, 'get <id>', 'Show a move', ['hostledger move get ID']).action(
    online(async ({ client, print }, id: string) => printMove(print, await client.moves.get({ id }))),
  );

  verb(move, 'abort <id>', 'Abort a move that has not yet touched its source', ['hostledger move abort ID'])
    .option(...REASON)
    .action(
      online(async ({ client, print }, id: string, flags: { reason?: string }) =>
        printMove(print, await client.moves.abort({ ...flags, id })),
      ),
    );

  verb(move, 'finish <id>', 'Finish a move whose source cluster is lost', [
    'hostledger move finish ID --reason "the old cluster is gone"',
  ])
    .requiredOption(...REASON)
    .action(
      online(async ({ client, print }, id: string, flags: { reason: string }) =>
        printMove(print, await client.moves.finish({ ...flags, id })),
      ),
    );
}
