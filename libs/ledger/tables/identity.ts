import { type HostRecord, identityKeys, type KeyHolder, liveSpec } from '#domain';
import { chunksOf, type Columns, insertInto, overRows, type Statement } from '../database/statement.js';
import { netHostChanges, hasNewDescription, type Projection } from './projection.js';

type HostKey = KeyHolder & { hostId: string };

const HOSTS_PER_STATEMENT = 250;

const pair: Columns<HostKey> = { key: ['text', ({ key }) => key], holder: ['text', ({ holder }) => holder] };
const triple: Columns<HostKey> = { ...pair, host_id: ['uuid', ({ hostId }) => hostId] };

const take = insertInto('identity_keys', pair);
const share = overRows(
  'share keys',
  pair,
  (rows) => `insert into identity_keys (key, holder) ${rows} on conflict (key) do nothing`,
);
const attach = insertInto('host_keys', triple);
const detach = overRows(
  'detach keys',
  triple,
  (rows) => `delete from host_keys h using (${rows}) gone where h.key = gone.key and h.host_id = gone.host_id`,
);
const free = overRows(
  'free keys',
  pair,
  (rows) => `delete from identity_keys i using (${rows}) gone
    where i.key = gone.key and not exists (select from host_keys h where h.key = i.key)`,
);

function keysOf(host: HostRecord | undefined): HostKey[] {
  const spec = liveSpec(host);
  return host && spec ? identityKeys(spec, host.id).map(({ key, holder }) => ({ key, holder, hostId: host.id })) : [];
}

const only = (keys: HostKey[], others: HostKey[]): HostKey[] =>
  keys.filter(({ key, holder }) => !others.some((other) => other.key === key && other.holder === holder));

/** A key that only the host can hold must be new. The foreign key fails for a shared one that has another holder. */
function* gain(keys: HostKey[]): Generator<Statement> {
  // Neighbours in the index are written together.
  keys.sort((a, b) => (a.key < b.key ? -1 : 1));
  yield* take(keys.filter(({ holder, hostId }) => holder === hostId));
  yield* share(keys.filter(({ holder, hostId }) => holder !== hostId));
  yield* attach(keys);
}

/** All lost keys are freed before any is taken, so only the end state is checked, and two hosts can swap addresses. */
export const identity: Projection = {
  tables: { identity_keys: 'key, holder', host_keys: 'key, holder, host_id' },
  *statements(written) {
    if (written.described.length === 0) return;
    const described = netHostChanges(written).filter(hasNewDescription);
    for (const hosts of chunksOf(
      described.filter(({ before }) => before),
      HOSTS_PER_STATEMENT,
    )) {
      const lost = hosts.flatMap(({ before, after }) => only(keysOf(before), keysOf(after)));
      yield* detach(lost);
      yield* free(lost);
    }
    for (const hosts of chunksOf(described, HOSTS_PER_STATEMENT)) {
      yield* gain(hosts.flatMap(({ before, after }) => only(keysOf(after), keysOf(before))));
    }
  },
};
