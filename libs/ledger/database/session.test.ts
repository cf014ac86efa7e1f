import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { migrate } from '../index.js';
import { ledgers, sql } from '../testing/ledgers.js';
import { BEGIN, Session } from './session.js';

const { emptyDatabase } = ledgers();

async function migrated() {
  const url = await emptyDatabase();
  await migrate({ url });
  return url;
}

describe.each([2, 13, 14, 15, 40])('a transaction of %i writes', (count) => {
  const writes = Array.from({ length: count }, (_, n) => ({ text: `insert into numbers values (${n})` }));

  async function opened() {
    const url = await migrated();
    await sql(url, 'create table numbers (n integer unique deferrable initially deferred)');
    const session = await Session.open({ url });
    onTestFinished(() => session.close());
    return { session, stored: async () => (await sql(url, 'select from numbers')).length };
  }

  it.each([
    ['its last statement', 'select 1 / 0', 'division by zero'],
    ['its commit', 'insert into numbers values (0)', 'duplicate key'],
  ])('stores none if %s fails, and all at the next try', async (_, text, cause) => {
    const { session, stored } = await opened();
    await expect(session.commit([BEGIN, ...writes, { text }])).rejects.toThrow(cause);
    await session.rollback();
    expect(await stored()).toBe(0);
    await session.commit([BEGIN, ...writes]);
    expect(await stored()).toBe(count);
  });
});

it('reports no commit of statements that joined a transaction which was left open', async () => {
  const session = await Session.open({ url: await migrated() });
  onTestFinished(() => session.close());
  await session.query(BEGIN);
  await expect(session.commit([BEGIN, { text: 'select' }])).rejects.toThrow('still open');
});

it('gives up on Postgres after 15 s without an answer, however long it was idle before', async () => {
  const url = await migrated();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const session = await Session.open({ url });
  onTestFinished(() => session.close());

  vi.advanceTimersByTime(25_000);
  await session.query({ text: 'select' });
  vi.advanceTimersByTime(10_000);
  const slow = session.query({ text: 'select 1 as one' });
  vi.advanceTimersByTime(14_999);
  expect(await slow).toEqual([{ one: 1 }]);

  const unanswered = session.query({ text: 'select pg_sleep(5)' });
  vi.advanceTimersByTime(15_000);
  await expect(unanswered).rejects.toThrow('Postgres gave no answer in 15000 ms');
});
