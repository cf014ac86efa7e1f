import pg from 'pg';
import { expect, it, onTestFinished } from 'vitest';
import { verifyLedger } from '../index.js';
import { admin, ledgers, openLedger, sql } from '../testing/ledgers.js';

const { fresh } = ledgers();
const history = async (ledger, filter) =>
  (await ledger.listEvents(admin, 'events.list', filter)).result.items.map(({ type }) => type);

it('lets commands pass a saver that has stalled, and ends it for a query of history', async () => {
  const { url, ledger } = await fresh();
  const stalled = new pg.Client(url);
  stalled.on('error', () => {});
  onTestFinished(() => stalled.end());
  await stalled.connect();
  await stalled.query('begin; select from saved for update');

  await ledger.execute(admin, 'hosts.register', { name: 'n1' });
  await ledger.execute(admin, 'claims.create', { tenant: 'a', name: 'c' });
  expect(await sql(url, 'select from holdings')).toEqual([]);
  expect(await history(ledger, { host: 'n1' })).toEqual(['HostRegistered', 'ClaimBound']);
  await expect(stalled.query('select')).rejects.toThrow();
});

it('saves each event once, and before it is asked for, when replicas write and save at the same time', async () => {
  const { url, ledger } = await fresh();
  const replicas = [ledger, await openLedger(url), await openLedger(url)];
  await Promise.all(
    [0, 1, 2, 3, 4, 5].map(async (caller) => {
      const host = `n${caller}`;
      await ledger.execute(admin, 'hosts.register', { name: host });
      for (let n = 1; n <= 10; n++) {
        const [one, other, third] = [0, 1, 2].map((step) => replicas[(caller + n + step) % 3]);
        await one.execute(admin, 'claims.create', { tenant: 'a', name: host, hostNames: [host] });
        await other.execute(admin, 'claims.release', { tenant: 'a', name: host });
        expect(await history(third, { host })).toHaveLength(1 + 3 * n);
      }
    }),
  );
  expect(await verifyLedger({ url })).toMatchObject({ ok: true, tables: [] });
});

it('finds the events of any span of time', async () => {
  const { ledger } = await fresh();
  for (let n = 0; n < 4; n++)
    await Promise.all(['a', 'b', 'c'].map((name) => ledger.execute(admin, 'hosts.register', { name: name + n })));
  const list = async (filter) => (await ledger.listEvents(admin, 'events.list', filter)).result.items;
  const all = await list({});
  for (const ms of new Set(all.flatMap(({ at }) => [-1, 0, 1].map((step) => Date.parse(at) + step)))) {
    const time = new Date(ms).toISOString();
    expect(await list({ since: time })).toEqual(all.filter(({ at }) => at >= time));
    expect(await list({ until: time })).toEqual(all.filter(({ at }) => at < time));
  }
});
