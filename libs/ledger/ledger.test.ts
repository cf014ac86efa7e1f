import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { listClaims, migrate } from './index.js';
import { admin, ledgers, openLedger, sql } from './testing/ledgers.js';

const { fresh, emptyDatabase } = ledgers();
const times = (count: number) => [...Array(count).keys()];
const types = async (ledger, filter = {}, caller = admin) =>
  (await ledger.listEvents(caller, 'events.list', filter)).result.items.map(({ type }) => type);

describe('two replicas', () => {
  it('let one of 32 callers register a MAC, and name it to the others', async () => {
    const { url, ledger } = await fresh();
    const replicas = [ledger, await openLedger(url)];
    const replies = await Promise.allSettled(
      times(32).map((n) =>
        replicas[n % 2].execute(admin, 'hosts.register', { name: `n${n}`, bootMACAddress: '52:54:00:00:00:01' }),
      ),
    );
    const winners = replies.filter((reply) => reply.status === 'fulfilled');
    expect(winners).toHaveLength(1);
    const refusals = replies
      .filter((reply) => reply.status === 'rejected')
      .map(({ reason }) => [reason.code, reason.details.host]);
    expect(refusals).toEqual(Array(31).fill(['Conflict', winners[0].value.result.name]));
  });

  it('give 50 hosts to 50 of 200 claims, and serve the rest in order', async () => {
    const { url, ledger } = await fresh();
    const replicas = [ledger, await openLedger(url)];
    await Promise.all(times(50).map((n) => ledger.execute(admin, 'hosts.register', { name: `n${n}` })));
    const replies = await Promise.all(
      times(200).map((n) => replicas[n % 2].execute(admin, 'claims.create', { tenant: 'a', name: `c${n}` })),
    );
    const bound = replies.map(({ result }) => result).filter(({ phase }) => phase === 'Bound');
    expect(new Set(bound.map(({ hosts }) => hosts[0].id)).size).toBe(50);
    expect(bound).toHaveLength(50);

    await Promise.all(bound.map(({ id }, n) => replicas[n % 2].execute(admin, 'claims.release', { id })));
    const order = async (type) =>
      (await ledger.listEvents(admin, 'events.list', { type })).result.items.map(({ data }) => data.claimId);
    expect(await order('ClaimBound')).toEqual((await order('ClaimRequested')).slice(0, 100));
    expect(await sql(url, 'select count(*)::int from bindings')).toEqual([{ count: 50 }]);
  });

  it('do not suspect a restore when one starts while the other writes', async () => {
    const { url, ledger } = await fresh();
    let [writing, written] = [true, 0];
    const writer = (async () => {
      while (writing) await ledger.execute(admin, 'hosts.register', { name: `n${written++}` });
    })();
    for (let n = 0; n < 10; n++) {
      const other = await openLedger(url);
      await other.execute(admin, 'hosts.register', { name: `other${n}` });
      await other.close();
    }
    writing = false;
    await writer;
    expect((await ledger.query(admin, 'ledger.status', {})).result.hold).toBeUndefined();
  });

  it('end a lease once', async () => {
    const { url, ledger } = await fresh();
    await openLedger(url);
    await ledger.execute(admin, 'hosts.register', { name: 'n1' });
    await ledger.execute(admin, 'claims.create', { tenant: 'a', name: 'c', lease: '300ms' });
    await expect.poll(() => sql(url, 'select name from released_claims')).toEqual([{ name: 'c' }]);
    expect(await types(ledger, { claim: 'c' })).toEqual([
      'ClaimRequested',
      'ClaimBound',
      'ClaimLeaseEnding',
      'ClaimLeaseExpired',
      'ClaimEnded',
      'ClaimReleased',
    ]);
  });

  it('refuse a revoked principal from the next request on', async () => {
    const { url, ledger } = await fresh();
    const other = await openLedger(url);
    await ledger.execute(admin, 'principals.create', { id: randomUUID(), name: 'op', role: 'operator' });
    await other.query({ principal: 'op' }, 'hosts.list', {});
    await ledger.execute(admin, 'principals.revoke', { name: 'op' });
    await expect(other.query({ principal: 'op' }, 'hosts.list', {})).rejects.toMatchObject({ code: 'Unauthenticated' });
  });
});

describe('a requestId', () => {
  const create = { tenant: 'a', name: 'c', requestId: 'r1' };

  it('gives the first claim, in the same batch, after its release and after a restart', async () => {
    const { url, ledger } = await fresh();
    await ledger.execute(admin, 'hosts.register', { name: 'n1' });
    const [first, second] = await Promise.all(times(2).map(() => ledger.execute(admin, 'claims.create', create)));
    expect(second).toMatchObject({ result: { id: first.result.id }, repeated: true });
    const { position } = await ledger.execute(admin, 'claims.release', { id: first.result.id });
    const late = await (await openLedger(url)).execute(admin, 'claims.create', create);
    expect(late).toMatchObject({ result: { id: first.result.id, phase: 'Released' }, position, repeated: true });
  });

  it('is a conflict with another body', async () => {
    const { ledger } = await fresh();
    await ledger.execute(admin, 'claims.create', create);
    await expect(ledger.execute(admin, 'claims.create', { ...create, count: 2 })).rejects.toMatchObject({
      code: 'Conflict',
      details: { field: 'requestId' },
    });
  });

  it('keeps a request that changed nothing from acting later', async () => {
    const { ledger } = await fresh();
    await ledger.execute(admin, 'claims.create', { tenant: 'a', name: 'c', count: 3 });
    const three = { tenant: 'a', name: 'c', count: 3, requestId: 'r2' };
    await ledger.execute(admin, 'claims.update', three);
    await ledger.execute(admin, 'claims.update', { tenant: 'a', name: 'c', count: 5 });
    expect((await ledger.execute(admin, 'claims.update', three)).result.count).toBe(5);
  });
});

describe('history', () => {
  it('pages through a subject in both directions, and shows a tenant its own part of a host', async () => {
    const { ledger } = await fresh();
    await ledger.execute(admin, 'tenants.apply', { name: 'b' });
    await ledger.execute(admin, 'principals.create', { id: randomUUID(), name: 'b', role: 'tenant', tenant: 'b' });
    await ledger.execute(admin, 'hosts.register', { name: 'n1' });
    const b = { principal: 'b' };
    await ledger.execute(admin, 'claims.create', { tenant: 'a', name: 'secret' });
    await expect(types(ledger, { host: 'n1' }, b)).rejects.toMatchObject({ code: 'NotFound' });
    await ledger.execute(b, 'claims.create', { name: 'mine' });
    await ledger.execute(admin, 'claims.release', { tenant: 'a', name: 'secret' });

    const story = ['HostRegistered', 'ClaimBound', 'ClaimEnded', 'ClaimReleased', 'ClaimBound'];
    for (const newestFirst of [false, true]) {
      const seen = [];
      let page;
      do {
        const { result } = await ledger.listEvents(admin, 'events.list', { host: 'n1', limit: 2, page, newestFirst });
        seen.push(...result.items.map(({ type }) => type));
        page = result.next;
      } while (page);
      expect(seen).toEqual(newestFirst ? story.toReversed() : story);
    }
    const own = await ledger.listEvents(b, 'events.list', { host: 'n1' });
    expect(own.result.items).toMatchObject([{ type: 'ClaimBound', actor: { role: 'system' } }]);
    expect(Object.values(own.result.names).sort()).toEqual(['mine', 'n1']);
    expect((await listClaims(ledger, admin, { phase: 'Released' })).result.items).toMatchObject([{ name: 'secret' }]);
    expect((await listClaims(ledger, b, { phase: 'Released' })).result.items).toEqual([]);
  });
});

describe('Postgres', () => {
  it.each(["update events set type = 'x'", 'delete from events', 'truncate events'])('refuses: %s', async (change) => {
    await expect(sql((await fresh()).url, change)).rejects.toThrow('append-only');
  });

  it('fails only the command that breaks a constraint', async () => {
    const { url, ledger } = await fresh();
    await sql(url, `insert into identity_keys values ('name n2', 'somebody')`);
    const replies = await Promise.allSettled(
      ['n1', 'n2', 'n3'].map((name) => ledger.execute(admin, 'hosts.register', { name })),
    );
    expect(replies).toMatchObject([{ status: 'fulfilled' }, { reason: { code: 'Conflict' } }, { status: 'fulfilled' }]);
    expect((await ledger.query(admin, 'hosts.list', {})).result.items.map(({ name }) => name)).toEqual(['n1', 'n3']);
  });

  it('refuses a second holder that memory knows nothing of', async () => {
    const { url, ledger } = await fresh();
    const { result } = await ledger.execute(admin, 'hosts.register', { name: 'n1' });
    await sql(url, 'insert into bindings values ($1, $2)', [result.id, randomUUID()]);
    await expect(ledger.execute(admin, 'claims.create', { tenant: 'a', name: 'c' })).rejects.toMatchObject({
      code: 'Conflict',
    });
  });

  it('is migrated once by replicas that start together', async () => {
    const url = await emptyDatabase();
    await expect(openLedger(url)).rejects.toThrow('run: hostledger migrate');
    const results = await Promise.all(times(4).map(() => migrate({ url })));
    expect(results.filter(({ ran }) => ran.length > 0)).toHaveLength(1);
  });
});

describe('an asynchronous projection', () => {
  it('lags behind a busy ledger, is completed from events at start-up, and catches up when all is quiet', async () => {
    const { url, ledger } = await fresh();
    const names = `select body->>'name' as name from records where kind in ('host', 'claim') order by 1`;
    await ledger.execute(admin, 'hosts.register', { name: 'n1' });
    await ledger.execute(admin, 'claims.create', { tenant: 'a', name: 'gone' });
    await expect.poll(() => sql(url, names)).toEqual([{ name: 'gone' }, { name: 'n1' }]);
    await Promise.all([
      ledger.execute(admin, 'claims.release', { tenant: 'a', name: 'gone' }),
      ledger.execute(admin, 'claims.create', { tenant: 'a', name: 'kept' }),
      ledger.close(),
    ]);
    expect(await sql(url, 'select head.position > saved.position as lags from head, saved')).toEqual([{ lags: true }]);

    const { result } = await (await openLedger(url)).query(admin, 'claims.list', {});
    expect(result.items).toMatchObject([{ name: 'kept', hosts: [{ name: 'n1' }] }]);
    await expect.poll(() => sql(url, names)).toEqual([{ name: 'kept' }, { name: 'n1' }]);
  });
});
