import type { Head } from '#contracts';
import type { Database } from '../database/connection.js';
import { BrokenLedgerError, ChainCheck, type EventPages, type Trust } from './chain-check.js';
import { compareTables, type TableDifference } from './compare.js';
import { Replay } from './replay.js';
import { connect } from './stored-events.js';

export interface VerifyOptions extends Trust {
  onProgress?: (position: number) => void;
}

export interface Verdict {
  ok: boolean;
  /** The last event that was read and fits the chain. */
  head: Head;
  /** Checkpoints vouch for the events up to this position. */
  signedUpTo: number;
  /** The first bad position in the events. */
  broken?: { position: number; problem: string };
  /** The read tables that disagree with the events; absent if they were not compared. */
  tables?: TableDifference[];
}

async function verdictOf(chain: ChainCheck, check: () => Promise<TableDifference[] | void>): Promise<Verdict> {
  try {
    const tables = (await check()) ?? undefined;
    if (chain.head.position === 0) throw new BrokenLedgerError(1, 'there are no events at all');
    return { ok: !tables?.length, head: chain.head, signedUpTo: chain.signedUpTo, tables };
  } catch (error) {
    if (!(error instanceof BrokenLedgerError)) throw error;
    const { position, problem } = error;
    return { ok: false, head: chain.head, signedUpTo: chain.signedUpTo, broken: { position, problem } };
  }
}

/** Checks a chain from anywhere, such as an export. It needs no database, and no knowledge of the types of events. */
export function verifyEvents(pages: EventPages, options: VerifyOptions & { head?: Head } = {}): Promise<Verdict> {
  const chain = new ChainCheck(options);
  return verdictOf(chain, async () => {
    for await (const page of pages) {
      for (const given of page) chain.add(given);
      options.onProgress?.(chain.head.position);
    }
    chain.end(options.head);
  });
}

/** Checks the chain in a database, and its read tables against a replay. It changes nothing, and stops no writer. */
export async function verifyLedger(database: Database, options: VerifyOptions = {}): Promise<Verdict> {
  const chain = new ChainCheck(options);
  const client = await connect(database);
  try {
    return await verdictOf(chain, async () => compareTables(await Replay.begin(client, { ...options, chain })));
  } finally {
    await client.end();
  }
}
