// Imports a small and a large fleet, each into a new ledger with two brokers, while a tenant claims from both.
//   npm run bench:import [-- --hosts 10000,100000 --format csv|manifests]
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, loadavg } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs, promisify } from 'node:util';
import pg from 'pg';
import type { Client } from '#client';
import { freePort, startProcess } from '#devstack';
import { type Stack, startStack } from '../support/index.js';
import { hostOf } from './fleet.js';
import { peakOf, TELL_PEAK } from './peak.js';
import { CLI } from './rig/rig.js';

const { values } = parseArgs({
  options: { hosts: { type: 'string', default: '10000,100000' }, format: { type: 'string', default: 'csv' } },
});

const PATIENCE_MS = 600_000;

function inventory(count: number): string {
  const hosts = Array.from({ length: count }, (_, n) => hostOf(n));
  if (values.format === 'csv') {
    const rows = hosts.map(({ name, bmc, bootMACAddress, labels }) => [
      name,
      bmc.address,
      bmc.credentialsName,
      bootMACAddress,
      labels.rack,
      64,
      '512 GB',
    ]);
    return ['name,bmc,credentials name,mac,rack,cpus,memory', ...rows].join('\n');
  }
  return hosts
    .map(
      ({ name, bmc, bootMACAddress, labels }) =>
        `---\napiVersion: metal3.io/v1alpha1\nkind: BareMetalHost\nmetadata:\n  name: ${name}\n  labels:\n    rack: ${labels.rack}\n` +
        `spec:\n  bootMACAddress: "${bootMACAddress}"\n  bmc:\n    address: ${bmc.address}\n    credentialsName: ${bmc.credentialsName}\n`,
    )
    .join('');
}

async function startReplica(stack: Stack, name: string) {
  const port = await freePort();
  const httpUrl = `http://127.0.0.1:${port}`;
  const logFile = join(stack.dir, `${name}.log`);
  const broker = await startProcess({
    name,
    command: process.execPath,
    args: [...TELL_PEAK, CLI, 'serve'],
    env: { ...stack.env, HOSTLEDGER_HTTP_PORT: String(port) },
    logFile,
    ready: async () => (await fetch(`${httpUrl}/readyz`)).ok,
    readyTimeoutMs: PATIENCE_MS,
  });
  const client = await stack.client({ ...stack.adminConfig, httpUrl }, { transport: 'http', timeoutMs: PATIENCE_MS });
  return { client, stop: () => broker.stop(), log: () => readFileSync(logFile, 'utf8') };
}

/** One claim at a time, released again; gives when each request began and ended. */
async function claimUntil(client: Client, name: string, signal: AbortSignal): Promise<[number, number][]> {
  const requests: [number, number][] = [];
  const timed = async (request: () => Promise<unknown>) => {
    const from = Date.now();
    await request();
    requests.push([from, Date.now()]);
  };
  while (!signal.aborted) {
    await timed(() => client.claims.create({ tenant: 'a', name, pool: 'spare' }));
    await timed(() => client.claims.release({ tenant: 'a', name }));
    await sleep(50);
  }
  return requests;
}

/** The longest time for which one transaction held the ledger's lock, by looking every 50 ms. */
async function longestLock(url: string, signal: AbortSignal): Promise<{ from: number; to: number }> {
  const database = new pg.Client(url);
  await database.connect();
  let [longest, current] = [
    { from: 0, to: 0 },
    { xid: '', from: 0 },
  ];
  while (!signal.aborted) {
    const { rows } = await database.query(
      'select backend_xid::text as xid from pg_stat_activity, head where backend_xid = head.xmax',
    );
    if (rows[0]?.xid !== current.xid) current = { xid: rows[0]?.xid ?? '', from: Date.now() };
    if (Date.now() - current.from > longest.to - longest.from) longest = { from: current.from, to: Date.now() };
    await sleep(50);
  }
  await database.end();
  return longest;
}

async function measure(hosts: number): Promise<Record<string, number>> {
  const stack = await startStack({ brokers: 0, durable: true });
  const replicas = await Promise.all(['first', 'second'].map((name) => startReplica(stack, name)));
  const done = new AbortController();
  try {
    const [file, config] = [join(stack.dir, 'inventory'), join(stack.dir, 'admin.json')];
    writeFileSync(file, inventory(hosts));
    writeFileSync(config, JSON.stringify(stack.adminConfig), { mode: 0o600 });
    const importing = async (expected: 'created' | 'unchanged') => {
      const from = Date.now();
      const args = [...TELL_PEAK, CLI, 'host', 'import', file, '--config', config, '-o', 'json'];
      const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { maxBuffer: 2 ** 28 });
      if (JSON.parse(stdout)[expected].length !== hosts) throw new Error(`not every host was ${expected}`);
      return { seconds: (Date.now() - from) / 1000, peak: peakOf(stderr) };
    };
    await stack.admin.pools.apply({ name: 'spare', cleaning: 'none' });
    await stack.admin.tenants.apply({ name: 'a', pools: [{ name: 'spare' }] });
    for (const name of ['spare-0', 'spare-1']) await stack.admin.hosts.register({ name, pool: 'spare' });

    const claiming = Promise.all(replicas.map(({ client }, n) => claimUntil(client, `claim-${n}`, done.signal)));
    const locking = longestLock(stack.databaseUrl, done.signal);
    const first = await importing('created');
    done.abort();
    const [requests, lock] = [(await claiming).flat(), await locking];
    const second = await importing('unchanged');

    await Promise.all(replicas.map(({ stop }) => stop()));
    const logs = replicas.map(({ log }) => log());
    if (/stalled connection|cannot be used/.test(logs.join()))
      throw new Error('a replica took the import for a freeze');
    const waits = (some: [number, number][]) => Math.max(0, ...some.map(([from, to]) => (to - from) / 1000));
    const earlier = requests.filter(([, to]) => to < lock.from);
    return {
      'import, s': first.seconds,
      'the same file again, s': second.seconds,
      'lock held, s': (lock.to - lock.from) / 1000,
      'longest wait of a claim, s': waits(requests),
      'longest wait before the commit, s': waits(earlier),
      'requests served before the commit': earlier.length,
      'peak memory of the command, MiB': first.peak,
      'peak memory of a broker, MiB': Math.max(...logs.map(peakOf)),
    };
  } finally {
    done.abort();
    await Promise.all(replicas.map(({ stop }) => stop()));
    await stack.stop();
  }
}

const [small, large] = values.hosts.split(',').map(Number);
if (!(small > 0 && large > small && large <= 200_000)) throw new Error('--hosts takes two rising counts, up to 200000');
console.log(
  `${values.format}, ${availableParallelism()} cores, Node ${process.version}, load ${loadavg()[0].toFixed(1)} at the start`,
);
const [base, grown] = [await measure(small), await measure(large)];
const round = (value: number): number => Number(value.toPrecision(3));
console.table(
  Object.fromEntries(
    Object.keys(base).map((row) => [
      row,
      {
        [`${small} hosts`]: round(base[row]),
        [`${large} hosts`]: round(grown[row]),
        ratio: round(grown[row] / base[row]),
      },
    ]),
  ),
);
console.log('Neither replica took the import for a freeze.');
