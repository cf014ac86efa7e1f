import { expect, it, onTestFinished, vi } from 'vitest';
import { migrate } from '../index.js';
import { ledgers } from '../testing/ledgers.js';
import { Session } from './session.js';

const { emptyDatabase } = ledgers();

it('gives up on Postgres after 15 s without an answer, however long it was idle before', async () => {
  const url = await emptyDatabase();
  await migrate({ url });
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
