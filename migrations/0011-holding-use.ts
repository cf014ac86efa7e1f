import { type Kysely, sql } from 'kysely';

/** Whether a host was held by a booking or by a pre-emptible claim. Null for a plain firm claim. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`
    alter table holdings add column held_as text;
  `.execute(db);
}
