import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { type Outcome, Queue } from './queue.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function queueOf(outcome: (key: string) => Outcome, mayRun = () => true) {
  const started: string[] = [];
  const work = async (key: string) => {
    started.push(key);
    await new Promise((resolve) => setTimeout(resolve, 10));
    return outcome(key);
  };
  return { started, queue: new Queue(2, work, mayRun) };
}

it('runs a key once for many additions, and once more for those that come meanwhile', async () => {
  const { started, queue } = queueOf(() => 'done');
  for (const key of 'aabc') queue.add(key);
  await vi.advanceTimersByTimeAsync(5);
  for (const key of 'aac') queue.add(key);
  expect(started).toEqual(['a', 'b']);
  await vi.runAllTimersAsync();
  expect([started, queue.depth]).toEqual([['a', 'b', 'c', 'a'], 0]);
});

it('backs off from a failing key, which counts as lag and holds up no other', async () => {
  const { started, queue } = queueOf((key) => (key === 'bad' ? 'failed' : 'done'));
  for (const key of ['bad', 'b', 'c']) queue.add(key);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(started.filter((key) => key !== 'bad')).toEqual(['b', 'c']);
  expect(started.length - 2).toSatisfy((tries: number) => tries >= 10 && tries <= 14);
  expect(queue.lagMs).toBe(60_000);
  await Promise.all([queue.close(), vi.runAllTimersAsync()]);
});

it('starts nothing while it may not run', async () => {
  let mayRun = false;
  const { started, queue } = queueOf(
    () => 'done',
    () => mayRun,
  );
  queue.add('a');
  await vi.runAllTimersAsync();
  expect(started).toEqual([]);
  mayRun = true;
  queue.resume();
  await vi.runAllTimersAsync();
  expect(started).toEqual(['a']);
});
