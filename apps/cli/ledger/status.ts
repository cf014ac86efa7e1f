import type { Command } from 'commander';
import type { LedgerStatus } from '#contracts';
import { verb } from '../command/define.js';
import { online } from '../command/session.js';
import { REASON } from '../input/flags.js';
import { details, when } from '../output/cells.js';
import type { Printer } from '../output/print.js';

function holdOf({ hold, unconfirmed }: LedgerStatus): string {
  const flag = hold ?? unconfirmed;
  return flag ? `since ${when(flag.since)}: ${flag.reason}` : 'no';
}

export const printStatus = (print: Printer, status: LedgerStatus): Promise<void> =>
  print.result(status, {
    lines: details([
      ['Position', status.head.position],
      ['Hash', status.head.hash],
      ['On hold', holdOf(status)],
      ['Agents to confirm', status.unconfirmed?.waitingFor.join(', ')],
      ['Clock', status.clockFault && `reads ${status.clockFault.databaseTime}: ${status.clockFault.reason}`],
    ]),
  });

export function define(ledger: Command): void {
  verb(ledger, 'status', 'Show the last position and hash, and any hold', ['hostledger ledger status']).action(
    online(async ({ client, print }) => printStatus(print, await client.ledger.status())),
  );

  verb(ledger, 'hold', 'Stop binding, wiping and changes to clusters', [
    'hostledger ledger hold --reason "the database was restored"',
  ])
    .requiredOption(...REASON)
    .action(
      online(async ({ client, print }, flags: { reason: string }) =>
        printStatus(print, await client.ledger.hold(flags)),
      ),
    );

  verb(ledger, 'resume', 'Lift the hold or confirm the head, on your word that the ledger has lost nothing', [
    'hostledger ledger resume --reason "moved with pg_dump while all brokers were stopped"',
  ])
    .requiredOption(...REASON)
    .action(
      online(async ({ client, print }, flags: { reason: string }) =>
        printStatus(print, await client.ledger.resume(flags)),
      ),
    );

  verb(ledger, 'accept-clock', "Go on at the database's time, after a real step of its clock", [
    'hostledger ledger accept-clock --reason "the clock was a day slow, and has been set"',
  ])
    .requiredOption(...REASON)
    .action(
      online(async ({ client, print }, flags: { reason: string }) =>
        printStatus(print, await client.ledger.acceptClock(flags)),
      ),
    );
}
