import { type Kysely, sql } from 'kysely';

/** Replies that say what a request did, which neither its events nor the later state can tell a repeat. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`
    create table request_outcomes (
      actor_name text collate "C" not null,
      request_id text collate "C" not null,
      request_hash text not null,
      outcome json not null,
      primary key (actor_name, request_id, request_hash)
    );
  `.execute(db);
}
