import type { Command } from 'commander';
import { verb } from '../command/define.js';
import { action } from '../command/session.js';
import { repeatable } from '../input/values.js';

export interface TrustFlags {
  checkpoint?: string[];
  publicKey?: string;
}

const actions = (): Promise<typeof import('./actions.js')> => import('./actions.js');

const withTrust = (command: Command): Command =>
  command
    .option(
      '--checkpoint <file>',
      'Kept checkpoints, which the events must match; may be repeated',
      repeatable<string[]>((file, earlier = []) => [...earlier, file]),
    )
    .option('--public-key <file>', 'The key that must have signed them: checkpoint.pub, or the key in base64');

export function define(ledger: Command): void {
  withTrust(
    verb(ledger, 'verify', 'Check the hash chain and the read tables, or an export; name the first bad position', [
      'hostledger ledger verify',
      'hostledger ledger verify --file ledger.jsonl --checkpoint checkpoints.jsonl --public-key checkpoint.pub',
    ]).option('--file <export>', 'Check this export offline; - is standard input'),
  ).action(action(async (invocation, flags: TrustFlags) => (await actions()).verify(invocation, flags)));

  verb(ledger, 'export', 'Write every event to standard output, as JSON Lines', [
    'hostledger ledger export > ledger.jsonl',
  ]).action(action(async (invocation) => (await actions()).exportEvents(invocation)));

  withTrust(
    verb(ledger, 'rebuild', 'Remake the read tables from the events; brokers may keep running', [
      'HOSTLEDGER_DATABASE_URL=postgres://owner@db.example.com/hostledger hostledger ledger rebuild',
    ]),
  ).action(action(async (invocation, flags: TrustFlags) => (await actions()).rebuild(invocation, flags)));

  withTrust(
    verb(ledger, 'restore <export>', 'Load an export into a new database; - is standard input', [
      'HOSTLEDGER_DATABASE_URL=postgres://owner@db.example.com/new hostledger ledger restore ledger.jsonl',
    ]),
  ).action(
    action(async (invocation, file: string, flags: TrustFlags) => (await actions()).restore(invocation, file, flags)),
  );
}
