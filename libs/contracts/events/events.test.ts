import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { eventTypes, FIRST_BLOCK_IDS, schemaOf, upcast } from './index.js';

const ledgers = new URL('../../../test/faults/upgrades/ledgers/', import.meta.url);
const stored = readdirSync(ledgers)
  .filter((name) => name.endsWith('.export.jsonl'))
  .flatMap((name) => readFileSync(new URL(name, ledgers), 'utf8').trim().split('\n'))
  .map((line) => JSON.parse(line));

describe('a stored event', () => {
  it('fits the schema of its version, and once upcast that of the current one', () => {
    for (const event of stored) {
      expect(schemaOf(event).safeParse(event.data).error, event.type).toBeUndefined();
      expect(eventTypes[event.type].schema.safeParse(upcast(event).data).error, event.type).toBeUndefined();
    }
  });

  it('gets the lease warning and the block that its release implied', () => {
    const [at, expiresAt] = ['2026-03-01T00:00:00.000Z', '2026-03-01T05:00:00.000Z'];
    const dataOf = (type, data) => upcast({ type, schemaVersion: 1, at, data }).data;
    expect(dataOf('ClaimLeaseChanged', { expiresAt }).warnAt).toBe('2026-03-01T04:00:00.000Z');
    expect(dataOf('HostMaintenanceStarted', { bmcCollides: true }).blockId).toBe(FIRST_BLOCK_IDS.collision);
  });

  it.each([
    ['HostTeleported', 1],
    ['constructor', 1],
    ['HostRetired', 0],
    ['ClaimBound', 99],
  ])('is unknown as a %s of version %i', (type, schemaVersion) => {
    expect(upcast({ type, schemaVersion, data: {} })).toBeUndefined();
  });
});
