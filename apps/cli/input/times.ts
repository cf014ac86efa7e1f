import { InvalidArgumentError } from 'commander';
import { durationMs, LONGEST_DURATION_MS } from '#contracts/light';

const DAY_MS = 86_400_000;
/** Whole numbers of units that have a fixed length: no months or years. */
const DURATION = /^(\d{1,9} ?(ms|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?) ?)+$/;
/** The longest delay that Node's timers support. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const span = (text: string): number | undefined =>
  DURATION.test(text) && durationMs(text) <= LONGEST_DURATION_MS ? durationMs(text) : undefined;

/** Parses a flag that says how long to wait. */
export function milliseconds(text: string): number {
  const ms = span(text);
  if (ms && ms <= LONGEST_TIMER_MS) return ms;
  throw new InvalidArgumentError('It must be a duration such as 30s, 90m or 7d, and at most 24d.');
}

const DAY_WORDS: Record<string, number> = { yesterday: -1, today: 0, tomorrow: 1 };
const ABSOLUTE =
  /^(?<day>\d{4}-\d\d(?:-\d\d)?|yesterday|today|tomorrow)(?:[t ](?<hour>\d\d?):(?<rest>\d\d(?::\d\d(?:\.\d+)?)?))? ?(?<zone>z|utc|[+-]\d\d:?\d\d)?$/;

function absolute(text: string, now: number): number | undefined {
  const { day, hour = '0', rest = '00', zone = 'z' } = ABSOLUTE.exec(text)?.groups ?? {};
  if (day === undefined) return undefined;
  const days = DAY_WORDS[day];
  const date = days === undefined ? `${day}-01`.slice(0, 10) : new Date(now + days * DAY_MS).toISOString().slice(0, 10);
  // Date.parse would roll 30 February over into March.
  if (new Date(date).getUTCDate() !== Number(date.slice(8))) return undefined;
  const offset = /^[+-]/.test(zone) ? `${zone.slice(0, 3)}:${zone.slice(-2)}` : 'Z';
  return Date.parse(`${date}T${hour.padStart(2, '0')}:${rest}${offset}`);
}

function relative(text: string, now: number, bare: 1 | -1): number | undefined {
  const { lead, amount = '', ago } = /^(?<lead>in |\+|-)?(?<amount>.*?)(?<ago> ago)?$/.exec(text)?.groups ?? {};
  const ms = text === 'now' ? 0 : span(amount);
  if (ms === undefined || (lead && ago)) return undefined;
  return now + ms * (ago || lead === '-' ? -1 : lead ? 1 : bare);
}

export const TIME_HELP = 'such as 2026-03-01, "2026-03-01 14:30", yesterday or "3d ago"; UTC unless it has an offset';

/**
 * Parses a time as people type it into RFC 3339 in UTC. `bare` says whether a plain duration is in the past or the
 * future.
 */
export function parseTime(text: string, bare: 'past' | 'future', now = Date.now()): string {
  const tidy = text.trim().toLowerCase().replace(/\s+/g, ' ');
  const time = absolute(tidy, now) ?? relative(tidy, now, bare === 'past' ? -1 : 1);
  if (time === undefined || Number.isNaN(time)) throw new InvalidArgumentError(`It must be a time, ${TIME_HELP}.`);
  return new Date(time).toISOString();
}

/** Parsers for flags: `3d` is three days ago, or in three days. */
export const pastTime = (text: string): string => parseTime(text, 'past');
export const futureTime = (text: string): string => parseTime(text, 'future');
