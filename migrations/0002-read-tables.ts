import { type Kysely, sql } from 'kysely';

/** Tables that follow from the events, and can be rebuilt from them. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`
    -- What a broker loads at start. The spare room keeps an update on its page, and off the index.
    create table records (
      kind text collate "C" not null,
      id uuid not null,
      body json not null,
      primary key (kind, id)
    ) with (fillfactor = 70);

    create table released_claims (
      id uuid primary key,
      tenant_id uuid not null,
      name text collate "C" not null,
      position bigint not null,
      body json not null
    );
    create index released_claims_by_name on released_claims (tenant_id, name, position);

    -- The events of each host, claim, tenant and cluster. One row holds a run of them, in order.
    create table event_links (
      subject uuid not null,
      last_position bigint not null,
      positions bigint[] not null,
      primary key (subject, last_position)
    );

    -- One host, one holder.
    create table bindings (
      host_id uuid primary key,
      claim_id uuid not null
    );

    -- One machine, one record: a key has one holder, and a host can have a key only with that holder.
    create table identity_keys (
      key text collate "C" primary key,
      holder text collate "C" not null,
      unique (key, holder)
    );
    create table host_keys (
      key text collate "C" not null,
      holder text collate "C" not null,
      host_id uuid not null,
      primary key (key, host_id),
      constraint one_machine_one_record foreign key (key, holder) references identity_keys (key, holder)
    );
  `.execute(db);
}
