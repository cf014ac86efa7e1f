// Compares a ledger with one that has ten times its history: npm run bench:audit [-- --events N]
import { spawnSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import pg from 'pg';
import { startPostgres } from '#devstack';
import { askAudit, Ledger, SYSTEM } from '#ledger';
import { hostOf } from './fleet.js';
import { claimOf, fillLedger, HISTORY_STARTS } from './history.js';
import { type Row, step } from './measures/row.js';
import { table, withVerdict } from './report.js';
import { CLI } from './rig/rig.js';
import { peakOf, TELL_PEAK } from './peak.js';
import { quantile } from './statistics.js';

const { values } = parseArgs({ options: { events: { type: 'string', default: '1000000' } } });
const sizes = [Number(values.events), Number(values.events) / 10];
/** One fleet for both, so that each host's own history is ten times as long too. */
const HOSTS = 1000;
const SAMPLES = 1000;
const WARM_UP = 50;
const HOUR_MS = 3_600_000;

const below = (most: number): number => Math.floor(Math.random() * most);
const iso = (ms: number): string => new Date(ms).toISOString();

/** Each gets a random host, claim and time of its ledger. */
const questions = {
  'holder of a host at a time, by name': ({ host, time }) => ['audit.holders', { host: host.name, at: iso(time) }],
  'the same by MAC': ({ host, time }) => ['audit.holders', { mac: host.bootMACAddress, at: iso(time) }],
  'the same by BMC address': ({ host, time }) => ['audit.holders', { bmc: host.bmc.address, at: iso(time) }],
  'holders of a host during 3 hours': ({ host, time }) => [
    'audit.holders',
    { host: host.name, since: iso(time), until: iso(time + 3 * HOUR_MS) },
  ],
  'hosts of a claim': ({ claim }) => ['audit.holders', { tenant: claim.tenant, claim: claim.name }],
  'custody of a host, 20 steps from a time': ({ host, time }) => [
    'audit.custody',
    { host: host.name, since: iso(time), limit: 20 },
  ],
};

async function open(url: string) {
  const ledger = new Ledger({ database: { url }, log: { info() {}, warn() {}, error() {} } });
  await ledger.start();
  const { result: end } = await ledger.read(SYSTEM, 'ledger.status', (state) =>
    Math.max(...[...state.hosts.all()].map(({ since }) => Date.parse(since))),
  );
  const claims = Math.floor((ledger.peek().position - HOSTS) / 4);
  const pick = () => ({
    host: hostOf(below(HOSTS)),
    claim: claimOf(below(claims - HOSTS)),
    time: HISTORY_STARTS + below(end - HISTORY_STARTS),
  });
  async function time(name, input) {
    const started = performance.now();
    const { result } = await askAudit(ledger, SYSTEM, name, input);
    return { ms: performance.now() - started, items: result.items.length };
  }
  return { ledger, pick, time };
}

async function* latencies(urls: string[]): AsyncGenerator<Row> {
  const sides = await Promise.all(urls.map(open));
  for (const [measure, question] of Object.entries(questions)) {
    step(measure);
    const times: number[][] = [[], []];
    let found = 0;
    // In turns, so that both sides meet the same noise.
    for (let n = -WARM_UP; n < SAMPLES; n++) {
      for (const [index, side] of sides.entries()) {
        const [name, input] = question(side.pick());
        const { ms, items } = await side.time(name, input);
        if (n >= 0) times[index].push(ms);
        found += Math.sign(items);
      }
    }
    if (found < SAMPLES / 2) throw new Error(`too few answers had anything in them: ${measure}`);
    const [value, against] = times.map((side) => quantile(side, 0.99));
    yield { measure: `p99: ${measure}`, unit: 'ms', value, against, atMost: 3 };
  }
  const wide = {
    'snapshot of the fleet': ['audit.snapshot', { limit: HOSTS }],
    'host-hours of all history, per rack': ['audit.usage', { label: 'rack' }],
    'first 500 hand-overs': ['audit.handovers', {}],
  };
  for (const [measure, [name, input]] of Object.entries(wide)) {
    const [value, against] = [(await sides[0].time(name, input)).ms, (await sides[1].time(name, input)).ms];
    yield { measure, unit: 'ms', value, against };
  }
  await Promise.all(sides.map(({ ledger }) => ledger.close()));
}

function run(args: string[], url: string, output: string) {
  const [started, file] = [performance.now(), openSync(output, 'w')];
  const { status, stderr } = spawnSync(process.execPath, [...TELL_PEAK, CLI, 'ledger', ...args], {
    env: { ...process.env, HOSTLEDGER_DATABASE_URL: url },
    stdio: ['ignore', file, 'pipe'],
    encoding: 'utf8',
  });
  closeSync(file);
  if (status !== 0) throw new Error(`ledger ${args.join(' ')} failed: ${stderr.slice(-500)}`);
  return { seconds: (performance.now() - started) / 1000, mib: peakOf(stderr) };
}

async function* streams(urls: string[], dir: string, createDatabase): AsyncGenerator<Row> {
  const [exportOf, said] = [(side: number) => join(dir, `${side}.jsonl`), join(dir, 'said')];
  const commands = {
    export: (side) => run(['export'], urls[side], exportOf(side)),
    'verify --file': (side) => run(['verify', '--file', exportOf(side)], '', said),
    verify: (side) => run(['verify'], urls[side], said),
    rebuild: async (side) => {
      const client = new pg.Client(urls[side]);
      await client.connect();
      await client.query('truncate holdings').finally(() => client.end());
      return run(['rebuild'], urls[side], said);
    },
    restore: async (side) => run(['restore', exportOf(side)], await createDatabase(`restored_${side}`), said),
  };
  for (const [name, command] of Object.entries(commands)) {
    step(name);
    const [large, small] = [await command(0), await command(1)];
    yield { measure: `\`${name}\`: peak memory`, unit: 'MiB', value: large.mib, against: small.mib, atMost: 1.5 };
    yield { measure: `\`${name}\`: time`, unit: 's', value: large.seconds, against: small.seconds };
  }
}

const dir = mkdtempSync(join(tmpdir(), 'hostledger-bench-'));
const postgres = await startPostgres({ dir: join(dir, 'postgres'), settings: { max_wal_size: '8GB' } });
const rows: Row[] = [];
try {
  const urls: string[] = [];
  for (const size of sizes) {
    step(`writing ${size.toLocaleString('en')} events`);
    urls.push(await postgres.createDatabase(`events_${size}`));
    await fillLedger(urls.at(-1), size, HOSTS);
  }
  for await (const row of latencies(urls)) rows.push(row);
  for await (const row of streams(urls, dir, (name) => postgres.createDatabase(name))) rows.push(row);
  if (rows.some((row) => withVerdict(row).met === false)) process.exitCode = 1;
} finally {
  console.log(`${sizes.map((size) => size.toLocaleString('en')).join(' events, compared with ')}:\n\n${table(rows)}`);
  await postgres.stop();
  rmSync(dir, { recursive: true, force: true });
}
