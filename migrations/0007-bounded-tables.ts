import { type Kysely, sql } from 'kysely';

/** What has ended leaves the table that a broker loads, and requests that left no event get an age. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`
    -- Deleted classes, and moves that are over.
    create table ended_records (
      id uuid primary key,
      kind text collate "C" not null,
      tenant_id uuid not null,
      name text not null,
      created_at text collate "C" not null,
      position bigint not null,
      body json not null
    );
    create index ended_moves on ended_records (created_at, id) where kind = 'move';
    create index ended_moves_of_tenant on ended_records (tenant_id, created_at, id) where kind = 'move';

    alter table quiet_requests add column quiet_at timestamptz not null default now();
    create index quiet_requests_by_age on quiet_requests (actor_name, quiet_at);

    -- Null for a request that has events, whose outcome is history.
    alter table request_outcomes add column quiet_at timestamptz;
    create index request_outcomes_by_age on request_outcomes (actor_name, quiet_at) where quiet_at is not null;
  `.execute(db);
}
