import { expect, it, vi } from 'vitest';
import { Backlog, takeWanted } from './backlog.js';
import { FairQueue } from './fair-queue.js';

it('fills a batch with jobs that are still wanted, and refuses the others', () => {
  const queue = new FairQueue();
  const reject = vi.fn();
  for (let n = 0; n < 10; n++) queue.add('a', { n, reject, deadline: n < 5 ? 0 : Infinity });
  expect(takeWanted(queue, 3).map(({ n }) => n)).toEqual([5, 6, 7]);
  expect(reject).toHaveBeenCalledTimes(5);
});

it('turns away only a command that has too many of its own tenant ahead, and only while batches are full', () => {
  const backlog = new Backlog(100);
  const inAnHour = Date.now() + 3_600_000;
  backlog.note(100, 1_000_000);
  expect([99, 199, 200].map((ahead) => backlog.wouldMissDeadline(ahead, inAnHour))).toEqual([false, false, true]);
  expect(backlog.wouldMissDeadline(0, 0)).toBe(false);
  backlog.note(0, 1_000_000);
  expect(backlog.wouldMissDeadline(10_000, inAnHour)).toBe(false);
});
