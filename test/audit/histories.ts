import { eventTypes } from '#contracts';
import { Ledger, restoreLedger } from '#ledger';
import type { World } from '../../libs/domain/testing/world.js';
import { nextHash } from './other-verifier.js';

/** Gives events their positions and hashes anew, as a forger would too. */
export function chained(events) {
  let hash = '0'.repeat(64);
  return events.map((event, index) => {
    const placed = { ...event, position: index + 1 };
    return { ...placed, hash: (hash = nextHash(hash, placed)) };
  });
}

/** What a ledger would hold, had these commands gone through a broker at the world's times. */
export const eventsOf = (world: World) =>
  chained(
    world.log.map(({ type, data, at, asked }) => ({
      type,
      data: JSON.parse(JSON.stringify(data)),
      at,
      schemaVersion: eventTypes[type].version,
      actor: asked ? { name: 'root', role: 'admin' } : { name: 'hostledger', role: 'system' },
    })),
  );

/** Loads events so many at a time, which is about how many a writer's batch would have had, and opens the ledger. */
export async function ledgerOf(url: string, events, pageSize = 1) {
  const pages = Array.from({ length: Math.ceil(events.length / pageSize) }, (_, n) =>
    events.slice(n * pageSize, (n + 1) * pageSize),
  );
  await restoreLedger({ url }, pages);
  const ledger = new Ledger({ database: { url }, log: { info() {}, warn() {}, error() {} } });
  await ledger.start();
  return ledger;
}
