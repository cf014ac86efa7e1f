import { type Kysely, sql } from 'kysely';

/** What auditors ask of. These tables follow from the events too. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`
    -- All that a claim and its release add to history: one row for each host, with one index entry.
    -- The spare room keeps the update at release on its page, and off the index.
    create table holdings (
      host_id uuid not null,
      from_position bigint not null,
      from_at timestamptz not null,
      claim_id uuid not null,
      tenant_id uuid not null,
      pool_id uuid not null,
      releasing_position bigint,
      releasing_at timestamptz,
      until_position bigint,
      until_at timestamptz,
      state_after text,
      cleaned boolean,
      primary key (host_id, from_position)
    ) with (fillfactor = 80);

    -- In these two a row holds from its position until the host's next row.
    create table host_descriptions (
      host_id uuid not null,
      position bigint not null,
      at timestamptz not null,
      name text collate "C" not null,
      pool_id uuid not null,
      retired boolean not null,
      labels jsonb not null,
      machine json not null,
      primary key (host_id, position)
    );
    create index host_descriptions_by_name on host_descriptions (name);

    -- The changes of state that are neither a binding nor a release. A host starts out Available.
    create table host_states (
      host_id uuid not null,
      position bigint not null,
      state text not null,
      maintenance boolean not null,
      cleaned boolean not null,
      primary key (host_id, position)
    );

    -- The MACs and BMC addresses that hosts have lost. Those that they still have are in host_keys.
    create table former_keys (
      key text collate "C" not null,
      host_id uuid not null,
      position bigint not null,
      primary key (key, host_id, position)
    );

    create table claim_moves (
      claim_id uuid not null,
      position bigint not null,
      at timestamptz not null,
      target json not null,
      primary key (claim_id, position)
    );
  `.execute(db);
}
