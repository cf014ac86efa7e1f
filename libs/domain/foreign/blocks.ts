import type { DomainEvent } from '#contracts';
import { blocksOf } from '../model/blocks.js';
import type { HostRecord } from '../model/records.js';
import type { Context } from '../model/rule.js';
import { State } from '../model/state.js';
import { matchesOf } from './matches.js';
import { placingOf } from './placed.js';

/** Further objects add nothing to the host's safety, and `drift.list` has them all. */
const MOST_BLOCKS = 8;

/** The holder reads these, so they say nothing of whose object it is. */
const REASONS = {
  idle: 'a BareMetalHost that the ledger did not place names this machine',
  inUse: 'a BareMetalHost that the ledger did not place is using this machine',
  used: 'it was in use through a BareMetalHost that the ledger did not place',
};

function* blockEvents(state: State, host: HostRecord, newId: Context['newId']): Generator<DomainEvent> {
  const { id: hostId } = host;
  const naming = matchesOf(state).objectsOf(hostId);
  const foreign = new Map(naming.filter((object) => !placingOf(state, host, object)).map((one) => [one.id, one]));
  const blocks = blocksOf(host, 'ForeignHost');
  const staying = new Map(blocks.filter(({ id }) => foreign.has(id)).map(({ id, inUse }) => [id, inUse]));
  // New blocks come before old ones end, so that the host is never free in between.
  for (const { id: blockId, inUse } of foreign.values()) {
    const addsUse = inUse && (staying.has(blockId) ? !staying.get(blockId) : ![...staying.values()].includes(true));
    if (!addsUse && (staying.has(blockId) || staying.size >= MOST_BLOCKS)) continue;
    staying.set(blockId, inUse);
    yield { type: 'HostSeenElsewhere', data: { hostId, blockId, inUse, reason: REASONS[inUse ? 'inUse' : 'idle'] } };
  }
  for (const { id: blockId, inUse } of blocks) {
    if (foreign.has(blockId)) continue;
    const isAdopted = naming.some(({ id }) => id === blockId);
    const isQuarantined = state.hosts.of(hostId).blocks.some(({ reason }) => reason === REASONS.used);
    if (inUse && !isAdopted && !isQuarantined)
      yield { type: 'HostQuarantined', data: { hostId, blockId: newId(), reason: REASONS.used, endsOnAdoption: true } };
    const reason = isAdopted ? 'the BareMetalHost was adopted' : 'the BareMetalHost no longer names it';
    yield { type: 'HostNoLongerSeenElsewhere', data: { hostId, blockId, reason } };
  }
}

/** Gives each host a block for each foreign object that names it, whatever made them match. It runs before any binding. */
export function* settleForeign(state: State, { newId }: Pick<Context, 'newId'>): Generator<DomainEvent> {
  const matches = matchesOf(state);
  while (matches.hasMarked) {
    for (const id of matches.takeMarkedHosts()) {
      const host = state.hosts.get(id);
      if (host) yield* blockEvents(state, host, newId);
    }
  }
}
