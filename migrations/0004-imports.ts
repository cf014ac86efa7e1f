import { type Kysely, sql } from 'kysely';

/** Imports on their way in. None of this is part of the ledger, and any replica can commit what another staged. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`
    create table import_chunks (
      principal text collate "C" not null,
      import_id uuid not null,
      chunk integer not null,
      hash text not null,
      bytes integer not null,
      entries text not null,
      expires_at timestamptz not null default now() + interval '1 hour',
      primary key (principal, import_id, chunk)
    );

    create table import_reports (
      principal text collate "C" not null,
      report_id uuid not null,
      page integer not null,
      is_last boolean not null,
      outcomes text not null,
      expires_at timestamptz not null default clock_timestamp() + interval '1 hour',
      primary key (principal, report_id, page)
    );

    -- Written with the import's events, so that a commit whose reply was lost can be answered, however late.
    create table import_summaries (
      principal text collate "C" not null,
      import_id uuid not null,
      summary json not null,
      primary key (principal, import_id)
    );
  `.execute(db);
}
