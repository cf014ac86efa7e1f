import { durationMs, invalid } from '#contracts';

const DAY_MS = durationMs('1d');
const USUAL_PERIOD_MS = 14 * DAY_MS;
const LONGEST_PERIOD_DAYS = 3650;
const STEPS = ['1m', '5m', '15m', '30m', '1h', '2h', '3h', '6h', '12h', '1d'].map(durationMs);
const MOST_BUCKETS = 60;

/** A period in equal parts, of which the last may be short. Times are in epoch milliseconds. */
export interface Buckets {
  since: number;
  until: number;
  step: number;
  count: number;
}

/** A period that begins now is moved back to a whole step, so that its buckets begin at round times. */
export function bucketsOf(asked: { since?: number; until?: number }, now: number): Buckets {
  const from = Math.max(now, asked.since ?? now);
  const until = asked.until ?? from + USUAL_PERIOD_MS;
  if (until <= from) throw invalid('until', 'must be in the future, and after since');
  if (until - from > LONGEST_PERIOD_DAYS * DAY_MS)
    throw invalid('until', `must be at most ${LONGEST_PERIOD_DAYS} days after since`);
  // One bucket is left for what moving back adds.
  const least = (until - from) / (MOST_BUCKETS - 1);
  const step = STEPS.find((one) => one >= least) ?? Math.ceil(least / DAY_MS) * DAY_MS;
  const since = from === now ? now - (now % step) : from;
  const end = asked.until ?? since + USUAL_PERIOD_MS;
  return { since, until: end, step, count: Math.ceil((end - since) / step) };
}
