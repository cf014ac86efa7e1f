// S: one transaction for each claim. Each is one prepared statement, so it costs one round trip.
import pg from 'pg';
import { serve } from './serve.js';

const pool = new pg.Pool({
  connectionString: process.env.DATABASE_URL,
  max: Number(process.env.CONNECTIONS),
  idleTimeoutMillis: 0,
  options: '-c enable_seqscan=off -c jit=off',
});

await pool.query(`
  create table hosts (id uuid primary key default gen_random_uuid(), name text not null unique, claim_id uuid);
  create index free_hosts on hosts (name) where claim_id is null;
  create table claims (
    id uuid primary key, tenant text not null, name text not null, namespace text not null,
    phase text not null, host_id uuid not null, request_id text not null, unique (tenant, request_id));
  create unique index open_claims on claims (tenant, name) where phase = 'Bound';
  create table events (position bigserial primary key, at timestamptz not null default now(), type text not null, actor text not null, data jsonb not null);
  insert into hosts (name, claim_id)
  select 'host-' || lpad(n::text, 8, '0'), case when n < ${Number(process.env.HOSTS)} / 2 then gen_random_uuid() end
  from generate_series(0, ${Number(process.env.HOSTS)} - 1) n;
  analyze`);

const CLAIM = `
  with free as (select id from hosts where claim_id is null order by name limit 1 for update skip locked),
  taken as (update hosts set claim_id = $1 from free where hosts.id = free.id returning hosts.id, name),
  claim as (insert into claims select $1, $2, $3, $4, 'Bound', id, $5 from taken),
  event as (insert into events (type, actor, data) select 'ClaimBound', $2, jsonb_build_object('claimId', $1, 'hostId', id) from taken)
  select id, name from taken`;

const RELEASE = `
  with ended as (update claims set phase = 'Releasing' where id = $1 and tenant = $2 and phase = 'Bound' returning id)
  insert into events (type, actor, data) select 'ClaimEnded', $2, jsonb_build_object('claimId', id) from ended`;

const LET_GO = `
  with gone as (update claims set phase = 'Released' where id = any($1) and phase = 'Releasing' returning id, host_id),
  freed as (update hosts set claim_id = null where id = any(array(select host_id from gone)))
  insert into events (type, actor, data) select 'ClaimReleased', $2, jsonb_build_object('claimId', id, 'hostId', host_id) from gone`;

await serve({
  async 'claims.create'(tenant, { name, target, requestId }) {
    const id = crypto.randomUUID();
    const { rows } = await pool.query({
      name: 'claim',
      text: CLAIM,
      values: [id, tenant, name, target.namespace, requestId],
    });
    return { id, name, phase: rows.length > 0 ? 'Bound' : 'Pending', hosts: rows };
  },
  async 'claims.release'(tenant, { id }) {
    await pool.query({ name: 'release', text: RELEASE, values: [id, tenant] });
    return { id, phase: 'Releasing' };
  },
  async 'agents.report'(agent, { reports }) {
    await pool.query({ name: 'let go', text: LET_GO, values: [reports.map(({ claimId }) => claimId), agent] });
    return { refused: [] };
  },
});
