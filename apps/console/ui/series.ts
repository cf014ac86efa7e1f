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
 * Gives each name a look, and returns what splits any counts by them. While there are looks enough for all `known`
 * names, each keeps its own in every view; past that the largest get one, and the rest are summed.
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
