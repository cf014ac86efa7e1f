import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { eventTypes, parseInput } from '#contracts';
import { applySettling, execute, runToEnd, State } from '#domain';
import { restoreLedger } from '#ledger';
import { nextHash } from '../audit/other-verifier.js';
import { hostOf, TENANTS } from './fleet.js';

export const HISTORY_STARTS = Date.parse('2024-01-01T00:00:00Z');
/** Each transaction of the history is this much later than the one before. */
export const TICK_MS = 10_000;
const COMMANDS_PER_TICK = 8;

export const claimOf = (n: number) => ({ tenant: TENANTS[(n * 7 + (n >> 9)) % TENANTS.length], name: `claim-${n}` });

/** The rules' own events, a page at a time: hosts register, and then claims come and go, holding half of them. */
function* history(events: number, hosts: number) {
  const state = new State();
  const actor = { name: 'loader', role: 'admin' as const };
  let [hash, commands, page] = ['0'.repeat(64), 0, []];
  const context = () => ({
    now: new Date(HISTORY_STARTS + Math.floor(commands / COMMANDS_PER_TICK) * TICK_MS).toISOString(),
    newId: randomUUID,
    principal: actor,
    head: { position: state.position, hash },
  });
  const keep = (applied, at) => {
    let position = state.position - applied.length;
    for (const { event } of applied) {
      const { type, data } = event;
      const chained = { position: ++position, at, type, schemaVersion: eventTypes[type].version, actor, data, hash };
      chained.hash = hash = nextHash(hash, chained);
      page.push(chained);
    }
    state.commit();
  };
  const run = (name, input) => {
    const now = context();
    keep(runToEnd(execute(state, name, parseInput(name, input), now)).applied, now.now);
    commands++;
  };

  const first = [];
  runToEnd(applySettling(state, context(), first));
  keep(first, context().now);
  run('pools.apply', { name: 'default', cleaning: 'none' });
  for (const name of TENANTS) run('tenants.apply', { name, maxOpenClaims: 1_000_000 });
  const held = Math.floor(hosts / 2);
  for (let n = -hosts; state.position < events; n++) {
    if (n < 0) run('hosts.register', hostOf(n + hosts));
    else run('claims.create', { ...claimOf(n), hostNames: [hostOf(n % hosts).name] });
    if (n >= held) run('claims.release', claimOf(n - held));
    if (page.length < 1000) continue;
    yield page;
    page = [];
  }
  yield page;
}

/** Fills an empty database with about so many events of claim-and-release history. A broker can start on it. */
export async function fillLedger(url: string, events: number, hosts = 1000): Promise<void> {
  await restoreLedger({ url }, history(events, hosts));
  const client = new pg.Client(url);
  await client.connect();
  // This history was written nowhere else, so there is no reason for the hold that follows a restore.
  await client.query(`update head set identity = database_identity() || '/' || 'events'::regclass::oid`);
  await client.query('vacuum');
  await client.end();
}
