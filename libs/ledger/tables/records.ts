import type { AnyRecord, ClaimRecord } from '#domain';
import { insertInto, overRows } from '../database/statement.js';
import type { Projection } from './projection.js';

const upsert = insertInto<AnyRecord>(
  'records',
  {
    kind: ['text', ({ kind }) => kind],
    id: ['uuid', ({ id }) => id],
    body: ['json', (record) => JSON.stringify(record)],
  },
  'on conflict (kind, id) do update set body = excluded.body',
);

const removeClaims = overRows<ClaimRecord>(
  'remove claims',
  { id: ['uuid', ({ id }) => id] },
  (rows) => `delete from records using (${rows}) gone where records.kind = 'claim' and records.id = gone.id`,
);

const archive = insertInto<ClaimRecord>('released_claims', {
  id: ['uuid', ({ id }) => id],
  tenant_id: ['uuid', ({ tenantId }) => tenantId],
  name: ['text', ({ name }) => name],
  position: ['bigint', ({ position }) => position],
  body: ['json', (claim) => JSON.stringify(claim)],
});

/** One row for each record. A Released claim moves to a table of its own, so that start-up does not grow with history. */
export const records: Projection = {
  tables: { records: 'kind, id, body::jsonb', released_claims: 'id, tenant_id, name, position, body::jsonb' },
  *statements({ net }) {
    const live: AnyRecord[] = [];
    const released: ClaimRecord[] = [];
    for (const { after } of net) {
      if (after.kind === 'claim' && after.phase === 'Released') released.push(after);
      else live.push(after);
    }
    yield* upsert(live);
    yield* removeClaims(released);
    yield* archive(released);
  },
};
