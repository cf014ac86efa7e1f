import type { AnyEvent, Client } from '#client';
import {
  exportLedger,
  rebuildLedger,
  restoreLedger,
  type Trust,
  type Verdict,
  verifyEvents,
  verifyLedger,
} from '#ledger';
import { PAGE_ITEMS } from '../command/paging.js';
import type { Invocation } from '../command/session.js';
import { findConfig } from '../config/client-config.js';
import { UsageError } from '../errors.js';
import { toJson } from '../output/formats.js';
import { write } from '../output/print.js';
import { Progress } from '../output/progress.js';
import { counted } from '../output/text.js';
import type { TrustFlags } from './commands.js';
import { readExport } from './export-file.js';
import { differenceLines, verdictLines } from './report.js';
import { readCheckpoints, readPublicKey } from './trust.js';

/** An auditor's config has the broker's address, but no database URL. */
const hasDatabase = ({ flags }: Invocation): boolean =>
  Boolean(process.env.HOSTLEDGER_DATABASE_URL || findConfig(flags.config).databaseUrl);

async function* fromBroker(client: Client, last: number): AsyncGenerator<AnyEvent[]> {
  let page: string | undefined;
  do {
    const { items, next } = await client.events.list({ page, limit: PAGE_ITEMS });
    yield items.filter(({ position }) => position <= last);
    page = (items.at(-1)?.position ?? last) < last ? next : undefined;
  } while (page !== undefined);
}

async function withProgress<T>(verb: string, work: (onProgress: (position: number) => void) => Promise<T>): Promise<T> {
  const progress = new Progress();
  try {
    return await work((position) => progress.update(`${verb} ${counted(position, 'event')}`));
  } finally {
    progress.clear();
  }
}

function trustOf({ checkpoint = [], publicKey }: TrustFlags): Trust {
  const key = publicKey === undefined ? undefined : readPublicKey(publicKey);
  const checkpoints = checkpoint.flatMap(readCheckpoints);
  // A checkpoint fetched now would prove nothing, because the broker signs whatever the database holds.
  if (key && checkpoints.length === 0)
    throw new UsageError('--public-key needs --checkpoint: only checkpoints are signed');
  return { checkpoints, publicKey: key };
}

export async function verify(invocation: Invocation, flags: TrustFlags & { file?: string }): Promise<void> {
  const trust = trustOf(flags);
  const verdict = await withProgress('Checked', async (onProgress): Promise<Verdict> => {
    const options = { ...trust, onProgress };
    if (flags.file !== undefined) return verifyEvents(readExport(flags.file), options);
    if (hasDatabase(invocation)) return verifyLedger(invocation.database(), options);
    const client = await invocation.connect();
    const { head } = await client.ledger.status();
    return verifyEvents(fromBroker(client, head.position), { ...options, head });
  });
  if (!verdict.ok) process.exitCode = 1;
  await invocation.print.result(verdict, { lines: verdictLines(verdict, trust) });
}

export async function exportEvents(invocation: Invocation): Promise<void> {
  const { output = 'json' } = invocation.flags;
  if (output !== 'json')
    throw new UsageError(`an export is JSON Lines; for ${output}, use hostledger events list --all`);
  const client = hasDatabase(invocation) ? undefined : await invocation.connect();
  const pages = client
    ? fromBroker(client, (await client.ledger.status()).head.position)
    : exportLedger(invocation.database());
  await withProgress('Exported', async (onProgress) => {
    for await (const events of pages) {
      await write(events.map((event) => toJson(event, 0)).join(''));
      if (!process.stdout.isTTY) onProgress(events.at(-1)?.position ?? 0);
    }
  });
}

export async function rebuild({ database, print }: Invocation, flags: TrustFlags): Promise<void> {
  const trust = trustOf(flags);
  const result = await withProgress('Replayed', (onProgress) => rebuildLedger(database(), { ...trust, onProgress }));
  const { head, repaired } = result;
  const lines = [
    `Remade the read tables from ${counted(head.position, 'event')}. ${repaired.length > 0 ? 'These were wrong:' : 'All were right already.'}`,
    ...repaired.flatMap(differenceLines),
  ];
  if (repaired.some(({ table }) => table === 'records')) {
    lines.push('Restart every broker that started while records was wrong: a broker loads it once, at its start.');
  }
  await print.result(result, { lines });
}

export async function restore({ database, print }: Invocation, file: string, flags: TrustFlags): Promise<void> {
  const trust = trustOf(flags);
  const head = await withProgress('Loaded', (onProgress) =>
    restoreLedger(database(), readExport(file), { ...trust, onProgress }),
  );
  const lines = [
    `Restored ${counted(head.position, 'event')}, ending in ${head.hash}.`,
    'The first broker puts the ledger on hold, since the export may lack the last events. Then run `hostledger recover`,',
    'or `hostledger ledger resume` if you know that it lacks none.',
    'NATS credentials still work with the same keys. HTTP tokens are in no export: make new principals for those.',
  ];
  await print.result({ head }, { lines });
}
