import { type Kysely, sql } from 'kysely';

/** The format of the read tables. Those that exist by now are in the first. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`
    alter table head add column record_format integer not null default 1;
  `.execute(db);
}
