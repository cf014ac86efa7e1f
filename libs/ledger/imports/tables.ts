import { type Generated, type Kysely, sql } from 'kysely';
import type { ImportSummary } from '#contracts';
import type { Schema } from '../database/schema.js';

type ImportTables = {
  import_chunks: {
    principal: string;
    import_id: string;
    chunk: number;
    hash: string;
    bytes: number;
    entries: string;
    expires_at: Generated<string>;
  };
  import_reports: {
    principal: string;
    report_id: string;
    page: number;
    is_last: boolean;
    outcomes: string;
    expires_at: Generated<string>;
  };
  import_summaries: { principal: string; import_id: string; summary: ImportSummary };
};

export type ImportDatabase = Kysely<Schema & ImportTables>;

/** One principal's import. */
export interface ImportKey {
  principal: string;
  import_id: string;
}

export const NOW = sql<string>`now()`;

export async function dropExpired(db: ImportDatabase): Promise<void> {
  await db.deleteFrom('import_chunks').where('expires_at', '<', NOW).execute();
  await db.deleteFrom('import_reports').where('expires_at', '<', NOW).execute();
}
