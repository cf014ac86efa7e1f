import { expect, it } from 'vitest';
import { milliseconds, parseTime } from './times.js';

const NOW = Date.parse('2026-03-10T12:00:00Z');

it.each([
  ['2026-03-01', '2026-03-01T00:00:00.000Z'],
  ['2026-03', '2026-03-01T00:00:00.000Z'],
  [' 2026-03-01  9:30 ', '2026-03-01T09:30:00.000Z'],
  ['2026-03-01T14:30:15.25Z', '2026-03-01T14:30:15.250Z'],
  ['2026-03-01 14:30 +02:00', '2026-03-01T12:30:00.000Z'],
  ['2026-03-01T14:30-0530', '2026-03-01T20:00:00.000Z'],
  ['2026-03-01 14:30 UTC', '2026-03-01T14:30:00.000Z'],
  ['now', '2026-03-10T12:00:00.000Z'],
  ['Yesterday', '2026-03-09T00:00:00.000Z'],
  ['tomorrow 18:00', '2026-03-11T18:00:00.000Z'],
  ['7d', '2026-03-03T12:00:00.000Z'],
  ['1h30m ago', '2026-03-10T10:30:00.000Z'],
  ['2 weeks ago', '2026-02-24T12:00:00.000Z'],
  ['in 90 minutes', '2026-03-10T13:30:00.000Z'],
])('reads %j', (text, time) => {
  expect(parseTime(text, 'past', NOW)).toBe(time);
});

it('puts a bare duration on the side that the flag means', () => {
  expect(parseTime('7d', 'future', NOW)).toBe('2026-03-17T12:00:00.000Z');
  expect(parseTime('-7d', 'future', NOW)).toBe('2026-03-03T12:00:00.000Z');
});

it.each(['', '7', '01/02/2026', '2026-02-30', '2026-13-01', '2026-03-01 25:00', '3 months', 'in 3d ago', '99999999d'])(
  'refuses %j rather than guess',
  (text) => {
    expect(() => parseTime(text, 'past', NOW)).toThrow('It must be a time');
  },
);

it.each([
  's sec secs second seconds',
  'm min mins minute minutes',
  'h hr hrs hour hours',
  'd day days',
  'w week weeks',
])('reads %j as one unit', (spellings) => {
  const units = spellings.split(' ');
  const length = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 }[units[0]];
  for (const unit of units) expect(milliseconds(`2 ${unit} 5ms`), unit).toBe(2 * length + 5);
});

it('refuses a wait that a timer would take for none', () => {
  expect(milliseconds('1m30s')).toBe(90_000);
  for (const text of ['0s', '25d', '10']) expect(() => milliseconds(text)).toThrow('must be a duration');
});
