import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { admin, ledgers, openLedger, sql } from '../testing/ledgers.js';
import { Clock } from '../replica/clock.js';
import { Replica } from '../replica/replica.js';
import { Session } from '../database/session.js';

const { fresh } = ledgers();
afterEach(() => void vi.restoreAllMocks());

/** The ledger's next batch is decided without the lock, and `meanwhile` happens before that batch is sent. */
async function beforeTheLock(ledger, meanwhile: () => Promise<unknown>) {
  await ledger.query(admin, 'ledger.status', {});
  vi.spyOn(Replica.prototype, 'beginOptimistically').mockReturnValueOnce(true);
  const { commit } = Session.prototype;
  const spy = vi.spyOn(Session.prototype, 'commit').mockImplementation(async function (statements) {
    // The projector commits too, and its statements are an array.
    if (!Array.isArray(statements)) {
      spy.mockRestore();
      await meanwhile();
    }
    return commit.call(this, statements);
  });
}

/** The ledger's next batch waits for the lock. Its holder runs `statement` and commits once it does. */
async function behindTheLock(ledger, url: string, statement: string) {
  const holder = new pg.Client(url);
  await holder.connect();
  // The lock is free before the holder has the answer to its commit.
  let committed: Promise<unknown> | undefined;
  onTestFinished(async () => {
    await committed;
    await holder.end();
  });
  await beforeTheLock(ledger, async () => {
    await holder.query('begin; select from head for update');
    committed = holder.query(`
      do $$ begin
        while not exists (select from pg_locks where not granted and transactionid = xid(pg_current_xact_id())) loop
          perform pg_sleep(0.005);
        end loop;
      end $$;
      ${statement}; commit`);
  });
}

describe('an optimistic append', () => {
  it('costs one round trip', async () => {
    const { ledger } = await fresh();
    const pipeline = vi.spyOn(Session.prototype, 'pipeline');
    await ledger.query(admin, 'ledger.status', {});
    const isWhole = ([statements]) =>
      statements[0].name === 'take lock' && statements.at(-1).name?.startsWith('insert events');
    await expect
      .poll(async () => {
        await ledger.execute(admin, 'hosts.register', { name: `n${randomUUID().slice(0, 8)}` });
        return pipeline.mock.calls.some(isWhole);
      })
      .toBe(true);
  });

  it('does not bind a host that another replica has taken since', async () => {
    const { url, ledger } = await fresh();
    await ledger.execute(admin, 'hosts.register', { name: 'n1' });
    const other = await openLedger(url);
    await beforeTheLock(ledger, () => other.execute(admin, 'claims.create', { tenant: 'a', name: 'first' }));
    const { result } = await ledger.execute(admin, 'claims.create', { tenant: 'a', name: 'second' });
    expect(result).toMatchObject({ phase: 'Pending', hosts: [] });
  });

  it('does not refuse for a reason that has passed since', async () => {
    const { url, ledger } = await fresh();
    const other = await openLedger(url);
    await beforeTheLock(ledger, () => other.execute(admin, 'tenants.apply', { name: 'b' }));
    const { result } = await ledger.execute(admin, 'claims.create', { tenant: 'b', name: 'c' });
    expect(result.tenant).toBe('b');
  });

  it.each([
    ['be refused', async () => {}],
    ['act', (ledger, id) => ledger.execute(admin, 'claims.release', { id })],
  ])('knows a repeat that would %s if it were new', async (_, between) => {
    const { ledger } = await fresh();
    const create = { tenant: 'a', name: 'c', requestId: 'r1' };
    const { id } = (await ledger.execute(admin, 'claims.create', create)).result;
    await between(ledger, id);
    await beforeTheLock(ledger, async () => {});
    expect(await ledger.execute(admin, 'claims.create', create)).toMatchObject({ result: { id }, repeated: true });
  });

  it('knows a repeat of a request that changed nothing', async () => {
    const { ledger } = await fresh();
    await ledger.execute(admin, 'claims.create', { tenant: 'a', name: 'c', count: 3 });
    const three = { tenant: 'a', name: 'c', count: 3, requestId: 'r1' };
    await ledger.execute(admin, 'claims.update', three);
    await ledger.execute(admin, 'claims.update', { tenant: 'a', name: 'c', count: 5 });
    await beforeTheLock(ledger, async () => {});
    expect((await ledger.execute(admin, 'claims.update', three)).result.count).toBe(5);
  });

  it('is decided again, at the time that it is then, by a broker that froze', async () => {
    const { ledger } = await fresh();
    let woke = 0;
    await beforeTheLock(ledger, () => sleep(1100).then(() => (woke = Date.now())));
    const { result } = await ledger.execute(admin, 'hosts.register', { name: 'n1' });
    expect(Date.parse(result.createdAt)).toBeGreaterThanOrEqual(woke);
  });

  it('is never dated in the future', async () => {
    const { ledger } = await fresh();
    await ledger.query(admin, 'ledger.status', {});
    vi.spyOn(Clock.prototype, 'at').mockReturnValue('2999-01-01T00:00:00.000Z');
    const { result } = await ledger.execute(admin, 'hosts.register', { name: 'n1' });
    expect(Date.parse(result.createdAt)).toBeLessThanOrEqual(Date.now());
  });

  it('is not written into a newer schema', async () => {
    const { url, ledger } = await fresh();
    await beforeTheLock(ledger, () => sql(url, `update head set migration = '9999-future'`));
    await expect(ledger.execute(admin, 'hosts.register', { name: 'n1' })).rejects.toThrow('upgrade hostledger');
  });

  it('sees the head as the holder of the lock left it', async () => {
    const { url, ledger } = await fresh();
    await behindTheLock(ledger, url, `update head set migration = '9999-future'`);
    await expect(ledger.execute(admin, 'hosts.register', { name: 'n1' })).rejects.toThrow('upgrade hostledger');
  });

  it('sees a request that the holder of the lock kept', async () => {
    const { url, ledger } = await fresh();
    await behindTheLock(
      ledger,
      url,
      `insert into quiet_requests (actor_name, request_id, request_hash) values ('admin', 'r1', 'other')`,
    );
    await expect(ledger.execute(admin, 'hosts.register', { name: 'n1', requestId: 'r1' })).rejects.toThrow(
      'came with another request',
    );
  });

  it('binds nothing in a database with another identity', async () => {
    const { url, ledger } = await fresh();
    await ledger.execute(admin, 'hosts.register', { name: 'n1' });
    await beforeTheLock(ledger, () => sql(url, `update head set identity = 'elsewhere'`));
    await ledger.execute(admin, 'claims.create', { tenant: 'a', name: 'c' }).catch(() => {});
    expect(await sql(url, 'select from bindings')).toEqual([]);
    expect((await ledger.query(admin, 'ledger.status', {})).result.hold).toBeDefined();
  });
});

it("estimates the database's clock from the quickest reading, and follows it when it is set", () => {
  const clock = new Clock();
  const reading = (moment: number) => Date.parse(clock.at(moment));
  clock.saw(10_400, 0, 500);
  clock.saw(11_001, 1000, 1002);
  clock.saw(12_300, 2000, 2400);
  expect(reading(3000)).toBe(13_001);
  clock.saw(94_001, 4000, 4002);
  expect(reading(5000)).toBe(94_999);
  clock.saw(6001, 6000, 6002);
  expect(reading(7000)).toBe(7001);
});
