import { type RawBuilder, sql } from 'kysely';
import type { CleaningKind } from '#contracts';
import { describedAt } from './bearers.js';

/** What a machine still had of its earlier holders at an event. */
export interface Residue {
  earlier_host_id: string | null;
  earlier_tenant_id: string | null;
  earlier_claim_id: string | null;
  earlier_until: string | null;
  cleaning: CleaningKind;
  method: string | null;
}

export const RESIDUE_COLUMNS = sql`
  earlier.host_id as earlier_host_id, earlier.tenant_id as earlier_tenant_id, earlier.claim_id as earlier_claim_id,
  earlier.until_at as earlier_until, done.cleaning, done.method`;

/**
 * Joins three relations to an event `e` of a host. `machine`: the ids of the host and of its former records. `earlier`:
 * the machine's last holding, if any. `done`: the most thorough cleaning since then.
 */
export const joinResidue = (hostId: RawBuilder<unknown>, formers: object): RawBuilder<unknown> => sql`
  cross join lateral (
    select ${hostId} || array(
      select id from jsonb_to_recordset(${JSON.stringify(formers)}::jsonb->(${hostId})::text) former (id uuid, since bigint)
      where since < e.position
    ) as ids offset 0
  ) machine
  left join lateral (
    select one.* from unnest(machine.ids) id, lateral (
      select * from holdings where host_id = id and from_position < e.position order by from_position desc limit 1
    ) one
    where one.until_position < e.position order by one.host_id = ${hostId} desc, one.until_position desc limit 1
  ) earlier on true
  cross join lateral (
    select cleaning, method from (
      -- Version 1 of HostCleaned has no kind, and stands for an erasure.
      select coalesce(report.data->>'kind', 'erasure') as cleaning, report.data->>'method' as method, state.position
      from unnest(machine.ids) id, lateral (
        select position from host_states
        where host_id = id and position between coalesce(earlier.until_position, 0) and e.position and cleaned offset 0
      ) state, lateral (select data from events where position = state.position offset 0) report
      union all select 'metadata', 'metal3', earlier.until_position where earlier.cleaned
      union all select 'none', null, 0
    ) cleanings
    order by array_position(array['erasure', 'metadata', 'none'], cleaning), position desc limit 1
  ) done`;

/** Beside `joinResidue`: the last other tenant that could read a BMC password which has not been changed since. */
export const passwordKnownTo = (
  hostId: RawBuilder<unknown>,
  tenantId: RawBuilder<unknown>,
): RawBuilder<unknown> => sql`(
  select reader.tenant_id from unnest(machine.ids) id, lateral (
    select * from holdings
    where host_id = id and from_position < e.position and exposed_credentials is not null and tenant_id <> ${tenantId}
    order by from_position desc limit 1
  ) reader, lateral ${describedAt(hostId, sql`e.position`)} present
  where reader.until_position < e.position
    and reader.exposed_credentials >= coalesce((present.machine->'bmc'->>'credentialsVersion')::integer, 0)
  order by reader.until_position desc limit 1
)`;
