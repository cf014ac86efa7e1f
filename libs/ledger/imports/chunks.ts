import { hash } from 'node:crypto';
import { sql } from 'kysely';
import { conflict, failedPrecondition, invalid, limits } from '#contracts';
import type { StagedEntry } from '#domain';
import { canonical } from '../chain.js';
import { type ImportDatabase, type ImportKey, NOW } from './tables.js';

const MIB = 1024 * 1024;

/** Keeps a chunk. Sending it again changes nothing, whatever its names resolve to by then. */
export async function storeChunk(
  db: ImportDatabase,
  key: ImportKey,
  chunk: number,
  staged: StagedEntry[],
): Promise<void> {
  const entries = JSON.stringify(staged);
  const row = {
    ...key,
    chunk,
    entries,
    bytes: Buffer.byteLength(entries),
    hash: hash('sha256', canonical(staged.map(({ resolved: _, ...entry }) => entry))),
  };
  const { held } = await db
    .selectFrom('import_chunks')
    .select(sql<number>`coalesce(sum(bytes), 0)::float8`.as('held'))
    .where('principal', '=', key.principal)
    .where(({ and, not }) => not(and({ ...key, chunk })))
    .executeTakeFirstOrThrow();
  if (held + row.bytes > limits.stagedBytes) {
    throw failedPrecondition(
      `${key.principal} may have ${limits.stagedBytes / MIB} MiB staged. Import in parts; what is not committed is dropped after an hour`,
    );
  }
  const kept = await db
    .insertInto('import_chunks')
    .values(row)
    .onConflict((on) => on.columns(['principal', 'import_id', 'chunk']).doUpdateSet({ chunk }))
    .returning('hash')
    .executeTakeFirstOrThrow();
  if (kept.hash !== row.hash) {
    throw conflict(`chunk ${chunk} was staged with other entries; use a new importId`, { field: 'chunk' });
  }
}

/** Reads one chunk at a time, so that other requests are served in between. */
export async function loadChunks(db: ImportDatabase, key: ImportKey, chunks: number): Promise<StagedEntry[]> {
  const staged = db
    .selectFrom('import_chunks')
    .where(({ and }) => and(key))
    .where('expires_at', '>', NOW);
  const beyond = await staged.select('chunk').where('chunk', '>=', chunks).limit(1).executeTakeFirst();
  if (beyond) throw invalid('chunks', `is ${chunks}, but chunk ${beyond.chunk} was staged too`);
  const entries: StagedEntry[] = [];
  for (let chunk = 0; chunk < chunks; chunk++) {
    const row = await staged.select('entries').where('chunk', '=', chunk).executeTakeFirst();
    if (!row) throw failedPrecondition(`chunk ${chunk} of this import was not staged, or has expired; stage it again`);
    if (entries.push(...(JSON.parse(row.entries) as StagedEntry[])) > limits.importHosts) {
      throw invalid('chunks', `hold more than ${limits.importHosts} hosts; import them in parts`);
    }
  }
  return entries;
}

export async function dropChunks(db: ImportDatabase, key: ImportKey): Promise<number> {
  const { numDeletedRows } = await db
    .deleteFrom('import_chunks')
    .where(({ and }) => and(key))
    .executeTakeFirst();
  return Number(numDeletedRows);
}
