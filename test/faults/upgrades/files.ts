import { readdirSync, readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import type { Answer } from './brokers.js';

const LEDGERS = new URL('./ledgers/', import.meta.url);

/** What the version that wrote a ledger said of it. */
export interface Recording {
  /** The queries that this version had, and that can be asked of a stored ledger. */
  queries: string[];
  answers: Answer[];
  /** Commands that the ledger had already taken, sent again under their requestId. */
  repeats: Answer[];
  /** An agent connects to each cluster and reads its feeds. That adds events, so it comes last. */
  reconnection: Answer[];
}

export const filesOf = (name: string) => ({
  dump: new URL(`${name}.sql`, LEDGERS),
  export: new URL(`${name}.export.jsonl`, LEDGERS),
  checkpoint: new URL(`${name}.checkpoint.json`, LEDGERS),
  recording: new URL(`${name}.answers.json.br`, LEDGERS),
});

export const storedNames = (): string[] => readdirSync(LEDGERS).flatMap((file) => /^(.*)\.sql$/.exec(file)?.[1] ?? []);

export function readStored(name: string) {
  const files = filesOf(name);
  const recording: Recording = JSON.parse(brotliDecompressSync(readFileSync(files.recording)).toString());
  const lines = readFileSync(files.export, 'utf8').trimEnd().split('\n');
  return {
    ...recording,
    dump: readFileSync(files.dump, 'utf8'),
    events: lines.map((line) => JSON.parse(line)),
    checkpoint: JSON.parse(readFileSync(files.checkpoint, 'utf8')),
  };
}
