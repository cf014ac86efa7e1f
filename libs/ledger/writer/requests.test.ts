import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { exportLedger, Imports, restoreLedger } from '../index.js';
import { admin, ledgers, openLedger, sql } from '../testing/ledgers.js';

const { fresh, emptyDatabase } = ledgers();
const rack = { selector: 'rack=r1', reason: 'because', requestId: 'r1' };
const both = { count: 2, names: ['n1', 'n2'] };
const register = (ledger, name) => ledger.execute(admin, 'hosts.register', { name, labels: { rack: 'r1' } });

async function withRack() {
  const { url, ledger } = await fresh();
  for (const name of both.names) await register(ledger, name);
  return { url, ledger };
}

/** A move has begun, and its target cluster can report that the claim has arrived, or too early that all is copied. */
async function withMove() {
  const { url, ledger } = await fresh();
  const run = async (name, input) => (await ledger.execute(admin, name, input)).result;
  const [from, to] = ['east', 'west'].map((cluster) => ({ cluster, namespace: 'a' }));
  for (const name of ['east', 'west']) await run('clusters.apply', { name });
  await run('tenants.apply', { name: 'a', namespaces: [from, to] });
  const claim = await run('claims.create', { tenant: 'a', name: 'c', target: from });
  await run('agents.connect', { cluster: 'east', instance: 'i', clusterUid: 'east' });
  const { epoch } = await run('agents.connect', { cluster: 'west', instance: 'i', clusterUid: 'west' });
  const move = await run('moves.start', { from, to });
  return {
    url,
    ledger,
    session: { cluster: 'west', epoch, requestId: 'r1' },
    copied: { kind: 'moveCopied', moveId: move.id },
    arrived: { kind: 'arrived', claimId: claim.id, namespace: 'a', objectUid: 'u' },
  };
}

describe('a repeat', () => {
  it.each([
    ['hosts.retire', rack],
    ['hosts.maintain', rack],
    ['hosts.maintain', { ...rack, maintenance: false }],
  ])('of %s %j names the hosts of the first time, on any replica', async (name, input) => {
    const { url, ledger } = await withRack();
    expect((await ledger.execute(admin, name, input)).result).toEqual(both);
    const { position } = await register(ledger, 'later');
    for (const replica of [ledger, await openLedger(url)])
      expect(await replica.execute(admin, name, input)).toEqual({ result: both, position, repeated: true });
  });

  it('tells the same in the batch of the first', async () => {
    const { ledger } = await withRack();
    const replies = await Promise.all([1, 2].map(() => ledger.execute(admin, 'hosts.retire', rack)));
    expect(replies).toMatchObject([false, true].map((repeated) => ({ result: both, repeated })));
  });

  it('still says which hosts stayed in maintenance', async () => {
    const { ledger } = await withRack();
    await ledger.execute(admin, 'hosts.maintain', { name: 'n1', reason: 'power supply is out' });
    const end = { ...rack, maintenance: false };
    const { result } = await ledger.execute(admin, 'hosts.maintain', end);
    expect(result).toMatchObject({ stayingCount: 1 });
    await ledger.execute(admin, 'hosts.maintain', { name: 'n1', maintenance: false });
    expect((await ledger.execute(admin, 'hosts.maintain', end)).result).toEqual(result);
  });

  it('of hosts.vouch names only the hosts that were vouched for', async () => {
    const { ledger } = await withRack();
    const { result } = await ledger.execute(admin, 'hosts.vouch', rack);
    expect(result).toEqual({ count: 0, names: [] });
    expect((await ledger.execute(admin, 'hosts.vouch', rack)).result).toEqual(result);
  });

  it('of agents.report keeps what was refused', async () => {
    const { ledger, session, copied, arrived } = await withMove();
    const input = { ...session, reports: [copied, arrived] };
    const first = await ledger.execute(admin, 'agents.report', input);
    expect(first.result.refused).toMatchObject([{ index: 0, error: { code: 'FailedPrecondition' } }]);
    expect(await ledger.execute(admin, 'agents.report', input)).toEqual({ ...first, repeated: true });
  });

  it('of imports.discard tells the same, and leaves what was staged since', async () => {
    const { url, ledger } = await fresh();
    const [imports, importId] = [new Imports(ledger), randomUUID()];
    const stage = (chunk) => imports.stage(admin, { importId, chunk, entries: [{ name: 'n' }] }, async (all) => all);
    const discard = async () => (await imports.discard(admin, { importId, requestId: 'r1' })).result;
    await Promise.all([stage(0), stage(1)]);
    expect(await Promise.all([discard(), discard(), discard()])).toEqual(Array(3).fill({ discarded: 2 }));
    await stage(0);
    expect(await discard()).toEqual({ discarded: 2 });
    expect(await sql(url, 'select chunk from import_chunks')).toEqual([{ chunk: 0 }]);
  });

  it('is never answered with the outcome of another request or principal', async () => {
    const { ledger } = await withRack();
    await new Imports(ledger).discard(admin, { importId: randomUUID(), requestId: 'r1' });
    await ledger.execute(admin, 'hosts.retire', rack);
    expect((await ledger.execute(admin, 'hosts.retire', rack)).result).toEqual(both);
    await expect(ledger.execute(admin, 'hosts.maintain', rack)).rejects.toMatchObject({ code: 'Conflict' });
    await ledger.execute(admin, 'principals.create', { id: randomUUID(), name: 'op', role: 'operator' });
    for (const repeated of [false, true]) {
      const reply = await ledger.execute({ principal: 'op' }, 'hosts.retire', rack);
      expect(reply).toMatchObject({ result: { count: 0 }, repeated });
    }
  });

  it.each([
    ['the last events', false],
    ['followed by others', true],
  ])('is answered from its events after a restore from an export, if they are %s', async (_, isFollowed) => {
    const { url, ledger } = await withRack();
    await ledger.execute(admin, 'hosts.register', { name: 'single' });
    const single = { name: 'single', reason: 'because', requestId: 'r0' };
    await ledger.execute(admin, 'hosts.retire', single);
    await ledger.execute(admin, 'hosts.retire', rack);
    if (isFollowed) await register(ledger, 'later');
    const copy = await emptyDatabase();
    await restoreLedger({ url: copy }, exportLedger({ url }));
    const restored = await openLedger(copy);
    expect(await restored.execute(admin, 'hosts.retire', rack)).toMatchObject({ result: both, repeated: true });
    expect((await restored.execute(admin, 'hosts.retire', single)).result).toMatchObject({ name: 'single' });
  });
});

it('stores no outcome for a claim, nor for the reports that agents send all day', async () => {
  const { url, ledger, session, copied, arrived } = await withMove();
  await ledger.execute(admin, 'claims.create', { tenant: 'a', name: 'd', target: null, requestId: 'r0' });
  await ledger.execute(admin, 'agents.report', { ...session, reports: [copied] });
  await ledger.execute(admin, 'agents.report', { ...session, reports: [arrived], requestId: 'r2' });
  const seen = [{ namespace: 'infra', name: 'old', bmcAddress: 'ipmi://192.0.2.1', control: 'active', inUse: false }];
  await ledger.execute(admin, 'agents.reportHosts', { ...session, seen, requestId: 'r3' });
  expect(await sql(url, 'select from request_outcomes union all select from quiet_requests')).toEqual([]);
});
