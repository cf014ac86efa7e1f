import { expect, it } from 'vitest';
import { Window } from './window.js';

/** A service that ends a call every `everyMs`, from `firstMs` on. */
function measure(job, firstMs, everyMs) {
  const window = new Window(job, 0);
  for (let now = firstMs; !window.closed; now += everyMs) window.add(7, now);
  return window;
}

it('measures the given time after the warm-up', () => {
  const window = measure({ callers: 4, seconds: 2, warmUpSeconds: 0.5 }, 10, 10);
  expect(window.measured()).toEqual({ perSecond: 100, medianMs: 7, p99Ms: 7, done: 200 });
});

it('gives the steady rate of a service whose first answer comes after the given time', () => {
  const window = measure({ callers: 256, seconds: 1, warmUpSeconds: 0.25 }, 3000, 10);
  expect(window.measured()).toMatchObject({ perSecond: 100, done: 256 });
});

it('leaves out the calls that end after it has closed', () => {
  const window = measure({ callers: 4, seconds: 1 }, 10, 10);
  window.add(9000, 9000);
  expect(window.measured()).toEqual({ perSecond: 100, medianMs: 7, p99Ms: 7, done: 100 });
});

it('counts from the start to the last call of a job that ends early', () => {
  const window = new Window({ callers: 4, seconds: 600 }, 1000);
  for (const now of [1400, 1500]) window.add(7, now);
  expect(window.measured()).toMatchObject({ perSecond: 4, done: 2 });
});
