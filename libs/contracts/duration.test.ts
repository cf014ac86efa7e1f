import { expect, it } from 'vitest';
import { Duration, durationMs } from './index.js';

it.each([
  ['250ms', 250],
  ['30s', 30_000],
  ['90m', 5_400_000],
  ['1h30m', 5_400_000],
  ['1s1d1ms1s', 86_402_001],
  ['007d', 604_800_000],
  ['36500d', 3_153_600_000_000],
])('reads %s', (text, ms) => {
  expect(durationMs(Duration.parse(text))).toBe(ms);
});

it.each(['', '7', '0s', '1.5h', '-1h', '1w', '1mo', '1h 30m', '1h30', '1e3s', '36501d'])('refuses %j', (text) => {
  expect(Duration.safeParse(text).success).toBe(false);
});
