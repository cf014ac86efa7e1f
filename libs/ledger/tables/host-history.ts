import { isInMaintenance, liveSpec, machineKeys, type Change, type HostRecord } from '#domain';
import { chunksOf, insertInto } from '../database/statement.js';
import type { Machine } from './history-rows.js';
import { hasNewDescription, type Projection } from './projection.js';
import { changesOf, type RecordChange } from './record-changes.js';

/** The keys that mean this machine and no other: its MACs, and its BMC with port and access path. */
export const addressKeys = (machine: Machine, hostId: string): string[] =>
  machineKeys({ ...machine, name: '' }, hostId)
    .filter(({ holder }) => holder === hostId)
    .map(({ key }) => key);

function lostKeys({ before, after, event }: RecordChange<'host'>): { key: string; hostId: string; position: number }[] {
  const [had, has] = [liveSpec(before), liveSpec(after)];
  if (!had) return [];
  const kept = has ? addressKeys(has, after.id) : [];
  return addressKeys(had, after.id)
    .filter((key) => !kept.includes(key))
    .map((key) => ({ key, hostId: after.id, position: event.position }));
}

function machineOf({ spec: { bmc, bootMACAddress, macAddresses, hardware } }: HostRecord): Machine {
  return { bmc, bootMACAddress, macAddresses, hardware };
}

const insertDescriptions = insertInto<RecordChange<'host'>>('host_descriptions', {
  host_id: ['uuid', ({ after }) => after.id],
  position: ['bigint', ({ event }) => event.position],
  at: ['timestamptz', ({ event }) => event.at],
  name: ['text', ({ after }) => after.name],
  pool_id: ['uuid', ({ after }) => after.spec.poolId],
  retired: ['boolean', ({ after }) => after.state === 'Retired'],
  labels: ['jsonb', ({ after }) => JSON.stringify(after.spec.labels ?? {})],
  machine: ['json', ({ after }) => JSON.stringify(machineOf(after))],
});

const insertFormerKeys = insertInto<ReturnType<typeof lostKeys>[number]>('former_keys', {
  key: ['text', ({ key }) => key],
  host_id: ['uuid', ({ hostId }) => hostId],
  position: ['bigint', ({ position }) => position],
});

const insertStates = insertInto<RecordChange<'host'>>('host_states', {
  host_id: ['uuid', ({ after }) => after.id],
  position: ['bigint', ({ event }) => event.position],
  state: ['text', ({ after }) => after.state],
  maintenance: ['boolean', ({ after }) => isInMaintenance(after)],
  cleaned: ['boolean', ({ event }) => event.type === 'HostCleaned'],
});

/** What each host was called, and what it was made of. */
export const hostDescriptions: Projection = {
  tables: { host_descriptions: 'host_id, position, at, name, pool_id, retired, labels, machine::jsonb' },
  statements: (written) => insertDescriptions(changesOf(written, 'host', hasNewDescription)),
};

export const formerKeys: Projection = {
  tables: { former_keys: '*' },
  *statements(written) {
    for (const chunk of chunksOf(changesOf(written, 'host', hasNewDescription)))
      yield* insertFormerKeys(chunk.flatMap(lostKeys));
  },
};

function isNoPartOfHolding({ before, after }: Change<HostRecord>): boolean {
  if ((before !== undefined && isInMaintenance(before)) !== isInMaintenance(after)) return true;
  return (before?.state ?? 'Available') !== after.state && !before?.holding && !after.holding;
}

export const hostStates: Projection = {
  tables: { host_states: '*' },
  statements: (written) => insertStates(changesOf(written, 'host', isNoPartOfHolding)),
};
