import { mkdirSync, writeFileSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { mirrors } from './measures/agent.js';
import { againstKubernetes, againstSql, underStrain } from './measures/claims.js';
import { commandLine, hugeFleet, memory, startUp, warmRate } from './measures/growth.js';
import { type Row, type Size, step } from './measures/row.js';
import { cellsOf, plot, table, withVerdict } from './report.js';
import { Rig } from './rig/rig.js';
import { Site } from './rig/site.js';

const FULL: Size = { hosts: 100_000, tenth: 10_000, seconds: 4, rounds: 3, soakSeconds: 300, events: 1_000_000 };
const QUICK: Size = { hosts: 20_000, tenth: 2000, seconds: 1.5, rounds: 1, soakSeconds: 3, events: 50_000 };
const PARTS = ['sql', 'strain', 'memory', 'kubernetes', 'size', 'start', 'cli', 'agent', 'huge'];
const QUICK_PARTS = ['sql', 'strain', 'kubernetes', 'cli'];

const { values: flags } = parseArgs({ options: { quick: { type: 'boolean' }, only: { type: 'string' } } });
const size = flags.quick ? QUICK : FULL;
const parts = flags.only?.split(',') ?? (flags.quick ? QUICK_PARTS : PARTS);
const unknown = parts.find((part) => !PARTS.includes(part));
if (unknown) throw new Error(`--only: there is no part ${unknown}; there are: ${PARTS.join(', ')}`);
const wants = (...names: string[]): boolean => names.some((name) => parts.includes(name));

async function* measures(rig: Rig): AsyncGenerator<Row> {
  let usual = NaN;
  if (wants('sql', 'strain', 'memory', 'kubernetes', 'size', 'huge')) {
    step(`${size.hosts} hosts`);
    const site = await Site.start(rig, 'usual', size.hosts);
    usual = await warmRate(rig, site, size);
    if (wants('sql')) yield* againstSql(rig, site, size);
    if (wants('strain')) yield* underStrain(rig, site, size);
    if (wants('memory')) yield* memory(rig, site, size);
    if (wants('kubernetes')) yield* againstKubernetes(rig, site, size);
    await site.stopBrokers();
    await site.checkNoHostTwice();
  }
  if (wants('size', 'start')) {
    step(`${size.tenth} hosts`);
    const site = await Site.start(rig, 'small', size.tenth);
    if (wants('start')) yield* startUp(rig, site, size);
    if (wants('size')) {
      const measure = `claims at ${size.hosts.toLocaleString('en')} hosts, against a tenth`;
      yield { measure, unit: '/s', value: usual, against: await warmRate(rig, site, size), atLeast: 0.8 };
    }
    await site.stopBrokers();
    await site.checkNoHostTwice();
  }
  if (wants('cli')) yield* commandLine(rig, size);
  if (wants('agent')) yield* mirrors(rig, size);
  if (wants('huge')) yield* hugeFleet(rig, size, usual);
}

const rig = await Rig.start();
const rows: Row[] = [];
try {
  for await (const row of measures(rig)) {
    step(`  ${cellsOf(row).filter(Boolean).join(' | ')}`);
    rows.push(row);
  }
} finally {
  await rig.stop();
}

const machine = {
  cpus: cpus().length,
  model: cpus()[0]?.model,
  memoryGiB: Math.round(totalmem() / 2 ** 30),
  node: process.version,
};
mkdirSync('bench-results', { recursive: true });
writeFileSync(
  'bench-results/bench.json',
  `${JSON.stringify({ machine, size, rows: rows.map(withVerdict) }, null, 2)}\n`,
);
writeFileSync('bench-results/claims.svg', plot(rows));
console.log(`${table(rows)}\n\nWritten to bench-results/bench.json and bench-results/claims.svg`);
