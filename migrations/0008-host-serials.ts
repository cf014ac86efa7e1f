import { type Kysely, sql } from 'kysely';

/** Finds the hosts that ever had a serial number, their own or a disk's. It follows from the events. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`
    create table host_serials (
      key text collate "C" not null,
      host_id uuid not null,
      position bigint not null,
      primary key (key, host_id, position)
    );
  `.execute(db);
}
