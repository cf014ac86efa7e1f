import { type Kysely, sql } from 'kysely';

/** It starts as the server that migrates, so an upgrade needs nobody to confirm the head. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`
    -- One row: the postmaster that the ledger was last written to. Any other may have lost events.
    create table last_server (
      only_row boolean primary key default true check (only_row),
      started_at timestamptz not null
    );
    insert into last_server (started_at) values (pg_postmaster_start_time());
  `.execute(db);
}
