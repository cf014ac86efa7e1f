// Times the console in Chromium on a fleet of 1,000 hosts, and again once it has grown: npm run bench:console [HOSTS]
import { randomUUID } from 'node:crypto';
import type { Page } from 'playwright-core';
import { launch, visit } from '../console/browser.js';
import { startStack } from '../support/index.js';
import { hostOf } from './fleet.js';
import { median } from './statistics.js';

/** In the browser, where the functions that wait are run. */
declare const document: { querySelector(selector: string): { textContent: string } | null };

const BASELINE = 1000;
const CHUNK = 1000;
const ROUNDS = 5;
const hosts = Number(process.argv[2] ?? 100_000);
if (!Number.isInteger(hosts) || hosts <= BASELINE || hosts > 200_000) throw new Error('HOSTS must be 1001 to 200000');

const stack = await startStack();
const browser = await launch();

async function grow(from: number, to: number) {
  const patience = { timeoutMs: 300_000, retry: false };
  for (let first = from; first < to; first += CHUNK) {
    const importId = randomUUID();
    const entries = Array.from({ length: Math.min(CHUNK, to - first) }, (_, n) => ({ host: hostOf(first + n) }));
    await stack.admin.imports.stage({ importId, chunk: 0, entries }, patience);
    await stack.admin.imports.commit({ importId, chunks: 1 }, patience);
  }
}

async function measure(page: Page, size: number) {
  const shown = (selector: string, text: string) =>
    page.waitForFunction(([where, what]) => document.querySelector(where)?.textContent === what, [
      selector,
      text,
    ] as const);
  const firstRow = (n: number) => shown('tbody a', hostOf(n).name);
  const search = (text: string, n: number) =>
    page
      .locator('[type=search]')
      .fill(text)
      .then(() => firstRow(n));
  // The hosts that sort last are the ones that a search finds last.
  const steps = {
    'Load the table': () => page.goto(`${stack.adminConfig.httpUrl}/hosts`).then(() => firstRow(0)),
    'Next page': () =>
      page
        .locator('.pager button:last-child')
        .dispatchEvent('click')
        .then(() => firstRow(50)),
    'Search by name': () => search(hostOf(size - 1).name, size - 1),
    'Search by MAC': () => search(hostOf(size - 2).bootMACAddress.replaceAll(':', '-'), size - 2),
    'Search by BMC': () => search(new URL(hostOf(size - 3).bmc.address).host, size - 3),
    'Search by selector': () => search(`lot=${hostOf(999).labels.lot}`, 999),
    'Open the map': () =>
      page
        .locator('nav a[href="/"]')
        .dispatchEvent('click')
        .then(() => shown('.map a', 'r0')),
  };
  const times = Object.entries(steps).map(([name, step]) => ({ name, step, ms: [] as number[] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { step, ms } of times) {
      const began = performance.now();
      await step();
      ms.push(performance.now() - began);
    }
  }
  return times.map(({ name, ms }) => ({ name, ms: Math.round(median(ms)) }));
}

try {
  const { page } = await visit(browser, `${stack.adminConfig.httpUrl}/#token=${stack.adminConfig.token}`);
  await grow(0, BASELINE);
  const small = await measure(page, BASELINE);
  // An open page would follow every import.
  await page.goto('about:blank');
  await grow(BASELINE, hosts);
  const large = await measure(page, hosts);
  console.table(
    large.map(({ name, ms }, index) => ({
      step: name,
      [`ms at ${BASELINE}`]: small[index]!.ms,
      [`ms at ${hosts}`]: ms,
      ratio: Number((ms / small[index]!.ms).toFixed(1)),
    })),
  );
} finally {
  await browser.close();
  await stack.stop();
}
