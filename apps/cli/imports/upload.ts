import { randomUUID } from 'node:crypto';
import type { Client } from '#client';
import { HostledgerError, type ImportEntry, type ImportOutcome, ImportSummary, type Input, limits } from '#contracts';
import type { Progress } from '../output/progress.js';

/** Small enough that checking a chunk and resolving its names does not delay other requests. */
const CHUNK_ENTRIES = 500;
const BAR = 24;
const COMMIT_MS = 30_000;
const COMMIT_MS_PER_HOST = 5;

type CommitOptions = Pick<Input<'imports.commit'>, 'dryRun' | 'skipInvalid' | 'adopt' | 'showHosts'>;

function* chunksOf(entries: ImportEntry[]): Generator<ImportEntry[]> {
  let [from, bytes] = [0, 0];
  for (const [index, entry] of entries.entries()) {
    const size = Buffer.byteLength(JSON.stringify(entry)) + 1;
    if (index - from === CHUNK_ENTRIES || bytes + size > limits.pageBytes) {
      yield entries.slice(from, index);
      [from, bytes] = [index, 0];
    }
    bytes += size;
  }
  if (from < entries.length) yield entries.slice(from);
}

function bar(done: number, all: number): string {
  const filled = Math.floor((BAR * done) / all);
  return `[${'#'.repeat(filled)}${'.'.repeat(BAR - filled)}] ${done}/${all}`;
}

async function commit(client: Client, input: Input<'imports.commit'>, timeoutMs: number): Promise<ImportSummary> {
  try {
    // The first attempts of a long import time out. That is expected, so retries are not reported.
    return await client.imports.commit(input, { timeoutMs, onRetry: () => undefined });
  } catch (error) {
    const refused = error instanceof HostledgerError && ImportSummary.safeParse(error.details).data;
    if (refused) return refused;
    throw error;
  }
}

/** Stages the entries and commits them. The outcomes are in the order of the entries. */
export async function upload(
  client: Client,
  entries: ImportEntry[],
  options: CommitOptions,
  progress: Progress,
  timeoutMs = COMMIT_MS + COMMIT_MS_PER_HOST * entries.length,
): Promise<{ summary: ImportSummary; outcomes: ImportOutcome[] }> {
  const importId = randomUUID();
  let [chunks, staged] = [0, 0];
  for (const chunk of chunksOf(entries)) {
    await client.imports.stage({ importId, chunk: chunks++, entries: chunk });
    progress.update(`Staging ${bar((staged += chunk.length), entries.length)}`);
  }
  const start = Date.now();
  const doing = `${options.dryRun ? 'Checking' : 'Committing'} ${entries.length} hosts`;
  const ticker = setInterval(() => progress.update(`${doing}: ${Math.round((Date.now() - start) / 1000)} s`), 1000);
  const summary = await commit(client, { ...options, importId, chunks }, timeoutMs).finally(() =>
    clearInterval(ticker),
  );
  if (!summary.committed) await client.imports.discard({ importId });
  const outcomes: ImportOutcome[] = [];
  try {
    for await (const outcome of client.all('imports.report', { reportId: summary.reportId })) outcomes.push(outcome);
  } catch (error) {
    if (summary.committed && error instanceof Error)
      error.message = `the hosts are imported, but the report cannot be fetched: ${error.message}`;
    throw error;
  }
  return { summary, outcomes };
}
