import { expect, it } from 'vitest';
import { verifyLedger } from './index.js';
import { admin, ledgers, openLedger, sql } from './testing/ledgers.js';

const { fresh } = ledgers();
const ref = { tenant: 'a', name: 'c' };
const claimIn = async (ledger) => (await ledger.query(admin, 'claims.get', ref)).result;

it('gives a claim its grace again when that ran out with no broker up', async () => {
  const { url, ledger } = await fresh();
  await ledger.execute(admin, 'pools.apply', { name: 'default', leaseGrace: '3s' });
  await ledger.execute(admin, 'hosts.register', { name: 'n1' });
  await ledger.execute(admin, 'claims.create', { ...ref, lease: '1ms' });
  await expect.poll(async () => (await claimIn(ledger)).graceEndsAt).toBeDefined();
  const { graceEndsAt } = await claimIn(ledger);
  await ledger.close();
  await expect.poll(() => Date.now()).toBeGreaterThan(Date.parse(graceEndsAt));
  await openLedger(url);
  const last = () =>
    sql(url, `select type from events where type in ('ClaimLeaseExpired', 'ClaimEnded') order by position`);
  await expect
    .poll(async () => (await last()).slice(0, 2))
    .toEqual([{ type: 'ClaimLeaseExpired' }, { type: 'ClaimLeaseExpired' }]);
});

it('keeps on record that a host was Releasing before its claim was renewed', async () => {
  const { url, ledger } = await fresh();
  const target = { cluster: 'k', namespace: 'a' };
  await ledger.execute(admin, 'clusters.apply', { name: 'k' });
  await ledger.execute(admin, 'tenants.apply', { name: 'a', namespaces: [target] });
  await ledger.execute(admin, 'hosts.register', { name: 'n1' });
  await ledger.execute(admin, 'claims.create', { ...ref, lease: '1ms', target });
  await expect.poll(async () => (await claimIn(ledger)).phase).toBe('Releasing');
  await ledger.readHistory(admin, 'audit.holders', () => undefined);
  await ledger.execute(admin, 'claims.update', { ...ref, lease: '1h' });
  await ledger.readHistory(admin, 'audit.holders', () => undefined);
  const holdings =
    'select releasing_at is not null as released, until_at is null as open from holdings order by from_position';
  expect(await sql(url, holdings)).toEqual([
    { released: true, open: false },
    { released: false, open: true },
  ]);
  expect(await verifyLedger({ url })).toMatchObject({ ok: true });
});
