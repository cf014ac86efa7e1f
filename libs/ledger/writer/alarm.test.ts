import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Alarm } from './alarm.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function alarmWithRings() {
  const start = performance.now();
  const rings: number[] = [];
  return { alarm: new Alarm(() => rings.push(performance.now() - start)), rings };
}

it.each([[[100, 500]], [[500, 100]], [[100, 100]]])('rings once, at the earliest of %j', (times) => {
  const { alarm, rings } = alarmWithRings();
  for (const ms of times) alarm.ringWithin(ms);
  vi.runAllTimers();
  expect(rings).toEqual([100]);
});

it('can be set again after it rang, and after it was cancelled', () => {
  const { alarm, rings } = alarmWithRings();
  alarm.ringWithin(100);
  vi.runAllTimers();
  alarm.ringWithin(50);
  alarm.cancel();
  alarm.ringWithin(200);
  vi.runAllTimers();
  expect(rings).toEqual([100, 300]);
});
