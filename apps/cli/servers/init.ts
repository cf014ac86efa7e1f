import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { withExamples } from '../command/define.js';
import { UsageError } from '../errors.js';
import { writeLines } from '../output/print.js';

export type InitFlags = { keysDir?: string; keysOnly?: true; admin?: string; replace?: string; save: string };

async function init(flags: InitFlags): Promise<void> {
  const given = flags.keysDir ?? process.env.HOSTLEDGER_KEYS_DIR;
  if (!given) throw new UsageError('name a folder for the keys, with --keys-dir or HOSTLEDGER_KEYS_DIR');
  if (flags.replace && !flags.admin) throw new UsageError('--replace needs --admin NAME: a name is never reused');
  if (flags.keysOnly && flags.admin) throw new UsageError('--keys-only makes no admin');
  const dir = resolve(given);
  const { createKeys, keyFiles, readSettings } = await import('#broker');
  // New keys beside an old ledger would sign a credential that its NATS server refuses.
  if (!flags.admin) {
    await createKeys(dir);
    const natsConfig = join(dir, keyFiles.natsConfig);
    // An account from an external NATS cluster has no server configuration file.
    const next = existsSync(natsConfig) ? ` Include ${natsConfig} in NATS's configuration.` : '';
    await writeLines([`The keys are in ${dir}.${next}`]);
  }
  if (flags.keysOnly) return;
  if (!process.env.HOSTLEDGER_DATABASE_URL && !flags.admin) {
    return writeLines([
      'No admin was made. For that, set HOSTLEDGER_DATABASE_URL and HOSTLEDGER_NATS_URL, and run this again.',
    ]);
  }
  const { ensureAdmin } = await import('./first-admin.js');
  await writeLines([await ensureAdmin(readSettings({ ...process.env, HOSTLEDGER_KEYS_DIR: dir }), flags)]);
}

export function define(command: Command): void {
  withExamples(command, [
    'hostledger init --keys-dir /etc/hostledger/keys --save admin.json',
    'hostledger init --admin admin-2 --replace admin --save admin-2.json   # when a credential is lost',
  ])
    .option('--keys-dir <dir>', 'Where the keys go; none is ever replaced (default: $HOSTLEDGER_KEYS_DIR)')
    .option('--keys-only', 'Leave the database alone')
    .option('--save <file>', "A new file for the admin's client config", 'admin.json')
    .option('--admin <name>', 'Make this admin even if there is one, with the keys that are there')
    .option('--replace <name>', 'Then revoke this principal')
    .addHelpText('after', "\nFor the admin it reads the broker's settings, and migrates a database that is empty.")
    .action(init);
}
