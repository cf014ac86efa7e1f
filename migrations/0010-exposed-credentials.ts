import { type Kysely, sql } from 'kysely';

/** Which version of the BMC's credentials a holder could read. `migrate` fills it in when it remakes the read tables. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`
    alter table holdings add column exposed_credentials integer;
    create index holdings_exposed on holdings (host_id, from_position) where exposed_credentials is not null;
  `.execute(db);
}
