import { type Kysely, sql } from 'kysely';

/** The ledger itself, and what the writer keeps beside it. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`
    create table events (
      position bigint primary key check (position > 0),
      at timestamptz not null,
      type text not null,
      schema_version integer not null,
      actor_name text collate "C" not null,
      actor_role text not null,
      request_id text collate "C",
      request_hash text,
      data json not null,
      hash text not null
    );
    create unique index events_by_request on events (actor_name, request_id) where request_hash is not null;

    create function refuse_change() returns trigger language plpgsql as $$
    begin
      raise exception 'events are append-only: % is refused', tg_op;
    end $$;
    create trigger append_only before update or delete or truncate on events
      for each statement execute function refuse_change();

    -- A restored or copied database has another identity, even if it has the same rows.
    create function database_identity() returns text language sql stable as $$
      select system_identifier || '/' || (select oid from pg_database where datname = current_database())
      from pg_control_system()
    $$;

    -- One row. Its lock is the right to write.
    create table head (
      only_row boolean primary key default true check (only_row),
      position bigint not null,
      hash text not null,
      at timestamptz not null,
      identity text not null,
      migration text not null
    );
    insert into head (position, hash, at, identity, migration)
    values (0, repeat('0', 64), 'epoch', database_identity() || '/' || 'events'::regclass::oid, '');

    create function refuse_stale_batch() returns void language plpgsql as $$
    begin
      raise serialization_failure using message = 'a batch was decided on an older ledger; the broker decides it again';
    end $$;

    -- One row. The deferred read tables have every event up to here, and its lock is the right to add more.
    create table saved (
      only_row boolean primary key default true check (only_row),
      position bigint not null
    );
    insert into saved (position) values (0);

    -- Requests that changed nothing have no event to keep their id, yet a late repeat must not act either.
    create table quiet_requests (
      actor_name text collate "C" not null,
      request_id text collate "C" not null,
      request_hash text not null,
      subject_id uuid,
      primary key (actor_name, request_id)
    );

    create table token_hashes (
      principal_id uuid primary key,
      hash text not null unique
    );
  `.execute(db);
}
