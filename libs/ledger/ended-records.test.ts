import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { limits } from '#contracts';
import { type Ledger, listClaims, listMoves, verifyLedger } from './index.js';
import { admin, ledgers, openLedger, sql } from './testing/ledgers.js';

const { fresh } = ledgers();
const [from, to] = ['east', 'west'].map((cluster) => ({ cluster, namespace: 'a' }));

/** A class that a Released claim and an aborted move once used is deleted. */
async function withEnded() {
  const { url, ledger } = await fresh();
  const run = async (name, input) => (await ledger.execute(admin, name, input)).result;
  for (const name of ['east', 'west']) await run('clusters.apply', { name });
  await run('tenants.apply', { name: 'a', namespaces: [from, to] });
  await run('agents.connect', { cluster: 'east', instance: 'i', clusterUid: 'east' });
  const { id: classId } = await run('classes.apply', { tenant: 'a', name: 'k', home: from, requestId: 'make' });
  const { id: moveId } = await run('moves.start', { from, to, requestId: 'start' });
  await run('moves.abort', { id: moveId });
  const { id: claimId } = await run('claims.create', { tenant: 'a', name: 'c', class: { name: 'k' }, target: null });
  await run('claims.release', { id: claimId });
  await run('classes.delete', { id: classId });
  return { url, ledger, classId, moveId, claimId };
}

async function pages(list: (page?: string) => Promise<{ result: { items: { id: string }[]; next?: string } }>) {
  const found: string[][] = [];
  for (let page: string | undefined; found.length === 0 || page;) {
    const { items, next } = (await list(page)).result;
    found.push(items.map(({ id }) => id));
    page = next;
  }
  return found;
}

describe('what has ended', () => {
  it.each(['before', 'after'])('is not in memory, and is answered all the same, %s a restart', async (when) => {
    const { url, ledger: first, classId, moveId, claimId } = await withEnded();
    if (when === 'after') await first.readHistory(admin, 'ledger.status', () => {});
    const ledger: Ledger = when === 'after' ? await openLedger(url) : first;
    const ask = async (name, input) => (await ledger.query(admin, name, input)).result;
    const run = async (name, input) => (await ledger.execute(admin, name, input)).result;
    const deleted = { id: classId, name: 'k', deletedAt: expect.any(String) };
    const aborted = { id: moveId, phase: 'Aborted', classes: [{ name: 'k' }] };
    const session = { cluster: 'east', epoch: 1 };

    expect(await ask('classes.get', { id: classId })).toMatchObject(deleted);
    expect(await run('classes.delete', { id: classId })).toMatchObject(deleted);
    expect(await run('classes.apply', { tenant: 'a', name: 'k', home: from, requestId: 'make' })).toMatchObject(
      deleted,
    );
    expect(await run('agents.deleteClass', { ...session, namespace: 'a', classId })).toMatchObject(deleted);
    expect(await ask('agents.lookup', { ...session, id: classId })).toMatchObject({ isClass: true });
    expect(await ask('moves.get', { id: moveId })).toMatchObject(aborted);
    expect(await run('moves.abort', { id: moveId })).toMatchObject(aborted);
    expect(await run('moves.start', { from, to, requestId: 'start' })).toMatchObject(aborted);
    await expect(run('moves.finish', { id: moveId, reason: 'late' })).rejects.toThrow('is Aborted');
    expect(await ask('claims.get', { id: claimId })).toMatchObject({ class: { tenant: 'a', name: 'k' } });
    expect((await listMoves(ledger, admin, {})).result.items).toMatchObject([aborted]);
    const { names } = (await ledger.listEvents(admin, 'events.list', {})).result;
    expect(names).toMatchObject({ [classId]: 'k', [claimId]: 'c', [moveId]: moveId });

    expect([classId, moveId, claimId].map((id) => ledger.peek().find(id))).toEqual([undefined, undefined, undefined]);
    expect(await sql(url, `select from records where kind in ('class', 'move', 'claim')`)).toEqual([]);
    expect(await verifyLedger({ url })).toMatchObject({ ok: true });
  });

  it('is listed in one order with the moves that run, and only to its tenant', async () => {
    const { ledger, moveId } = await withEnded();
    const start = async () => (await ledger.execute(admin, 'moves.start', { from, to })).result.id;
    const second = await start();
    await ledger.execute(admin, 'moves.abort', { id: second });
    const ids = [moveId, second, await start()];
    const [all] = await pages(() => listMoves(ledger, admin, {}));
    expect(all.toSorted()).toEqual(ids.toSorted());
    expect(await pages((page) => listMoves(ledger, admin, { limit: 1, page }))).toEqual(all.map((id) => [id]));
    await ledger.execute(admin, 'tenants.apply', { name: 'b' });
    expect(await pages(() => listMoves(ledger, admin, { tenant: 'b' }))).toEqual([[]]);
  });

  it('comes out of Postgres a few megabytes at a time, and none is lost between pages', async () => {
    const { ledger } = await fresh();
    await ledger.execute(admin, 'classes.apply', { tenant: 'a', name: 'k', parameters: { text: 'x'.repeat(16_000) } });
    const claim = async (_, n) => {
      const { result } = await ledger.execute(admin, 'claims.create', {
        tenant: 'a',
        name: `c${n}`,
        class: { name: 'k' },
      });
      return (await ledger.execute(admin, 'claims.release', { id: result.id })).result.id;
    };
    const ids = await Promise.all(Array.from({ length: 300 }, claim));
    const found = await pages((page) => listClaims(ledger, admin, { phase: 'Released', page }));
    expect([found.length, found.flat().sort()]).toEqual([2, ids.sort()]);
  });
});

it("forgets a principal's old requests that changed nothing, but not its newest, another's, or history", async () => {
  const { url, ledger } = await fresh();
  await ledger.execute(admin, 'hosts.register', { name: 'n1', labels: { rack: 'r1' } });
  const retire = (requestId) => ledger.execute(admin, 'hosts.retire', { selector: 'rack=r1', requestId });
  await retire('acts');
  await retire('quiet');
  for (const table of ['quiet_requests', 'request_outcomes'])
    await sql(url, `update ${table} set quiet_at = quiet_at - interval '1 year'`);
  const add = (actor: string, rows: number, age: string) =>
    sql(
      url,
      `with made as (select '${actor}', '${age} ' || n, '', now() - interval '${age}' - n * interval '1 ms' from generate_series(1, ${rows}) n),
         ids as (insert into quiet_requests (actor_name, request_id, request_hash, quiet_at) table made)
       insert into request_outcomes (actor_name, request_id, request_hash, quiet_at, outcome) select *, '{}' from made`,
    );
  await add('admin', 2 * limits.quietRequests + 5, '1 day');
  await add('calm', 3, '1 year');
  await add('busy', limits.quietRequests + 7, '1 minute');
  await ledger.pruner.prune();

  const counts = (table) => sql(url, `select count(*)::int from ${table} group by actor_name order by actor_name`);
  const kept = (more) => [limits.quietRequests + more, limits.quietRequests + 7, 3].map((count) => ({ count }));
  expect([await counts('quiet_requests'), await counts('request_outcomes')]).toEqual([kept(0), kept(1)]);
  expect(await retire('acts')).toMatchObject({ repeated: true, result: { names: ['n1'] } });
  expect(await retire('quiet')).toMatchObject({ repeated: false });
});

it('has no table whose bound the manual does not give', async () => {
  const { url } = await fresh();
  const manual = readFileSync(new URL('../../docs/limits.md', import.meta.url), 'utf8');
  const rows = manual
    .split('## What grows')[1]
    .split('\n## ')[0]
    .match(/^\|[^|]+/gm);
  const tables = await sql(
    url,
    `select tablename from pg_tables where schemaname = 'public' and tablename not like 'kysely%'`,
  );
  expect(
    rows
      .join()
      .match(/(?<=`)\w+(?=`)/g)
      .sort(),
  ).toEqual(tables.map(({ tablename }) => tablename).sort());
});
