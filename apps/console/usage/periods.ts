import { durationMs } from '#contracts';
import { useRead } from '../data/read.js';
import { oneOf, useParams } from '../data/url.js';

export const RANGES = ['1h', '24h', '7d', '30d', '90d'] as const;
export type Range = (typeof RANGES)[number];

const STEPS = ['1m', '2m', '5m', '15m', '1h', '2h', '6h', '1d', '2d', '7d', '30d', '365d'];
const MOST_BARS = 48;

/** A period that ends at `until`, or now. `since` overrides `range`. */
export interface Period {
  range: Range;
  since?: string;
  until?: string;
}

/** A range starts on a whole step, so that its bars stay put while time goes by. */
export function bucketsOf({ range, since, until }: Period, now: number): { since: string; step: string } {
  const end = Math.min(Date.parse(until ?? '') || now, now);
  const length = since ? end - Date.parse(since) : durationMs(range);
  const step = STEPS.find((one) => length / durationMs(one) <= MOST_BARS) ?? '3650d';
  const stepMs = durationMs(step);
  return { since: since ?? new Date(Math.ceil((end - length) / stepMs) * stepMs).toISOString(), step };
}

/** The range in the URL. The default is the shortest range that covers the ledger's history. */
export function useRange(longest: Range): Range | undefined {
  const [params] = useParams();
  const { data, isPending } = useRead('events.list', { limit: 1 }, { refreshMs: false });
  const age = Date.now() - Date.parse(data?.items[0]?.at ?? '');
  const fitting = RANGES.find((range) => range === longest || durationMs(range) >= age);
  return oneOf(RANGES, params.range) ?? (isPending ? undefined : fitting);
}
