import type { Part } from './marks.js';

const LOOKS = 8;

export type Counts = Readonly<Record<string, number>>;

export function sumCounts(rows: readonly Counts[]): Counts {
  const totals = new Map<string, number>();
  for (const row of rows)
    for (const [name, count] of Object.entries(row)) totals.set(name, (totals.get(name) ?? 0) + count);
  return Object.fromEntries(totals);
}

/**
 * Assigns a look (a colour with a pattern) to each name, and returns a function that splits counts by look. If there
 * are enough looks, each `known` name keeps its own in every view. Otherwise the largest get one, and the rest are
 * summed.
 */
export function splitter(totals: Counts, known: readonly string[] = []): (counts: Counts) => Part[] {
  const present = Object.entries(totals)
    .sort(([, a], [, b]) => b - a)
    .map(([name]) => name);
  const everyone = [...new Set([...known, ...present])];
  const named = (everyone.length <= LOOKS ? everyone : present.slice(0, LOOKS)).sort();
  return (counts) => {
    const rest = new Map(Object.entries(counts));
    const parts = named.map((name, index) => ({ name, look: `series-${index}`, count: rest.get(name) ?? 0 }));
    for (const name of named) rest.delete(name);
    const others = [...rest.values()].reduce((sum, count) => sum + count, 0);
    return [...parts, { name: 'Others', look: 'series-others', count: others }].filter(({ count }) => count > 0);
  };
}
