import fc from 'fast-check';

export const TEAMS = ['a', 'b', 'c', 'd'];
export const HOURS = 30 * 24;
export const HOSTS_PER_RACK = 16;

/** Times are in hours from the start of the month. */
export interface Job {
  kind: 'training' | 'job' | 'sweep';
  name: string;
  tenant: string;
  askedAt: number;
  count: number;
  hours: number;
  /** A training run needs its hosts, in one rack, from this time. */
  start?: number;
}

const between = (min: number, max: number) => fc.integer({ min, max });

/** For each host of the pool, so many requests in the month. */
const KINDS = [
  { kind: 'training', perHost: 0.4, count: between(8, 16), hours: between(24, 72), ahead: between(48, 168) },
  { kind: 'job', perHost: 6, count: between(1, 4), hours: between(2, 24) },
  { kind: 'sweep', perHost: 4, count: between(1, 8), hours: between(4, 36) },
] as const;

/** A month of requests for a pool of this size, the same for the same seed. */
export function demandOf(hosts: number, seed: number): Job[] {
  return KINDS.flatMap(({ kind, perHost, ...shape }, index) => {
    const request = fc.record({ tenant: fc.constantFrom(...TEAMS), askedAt: between(0, HOURS - 1), ...shape });
    const drawn = fc.sample(request, { seed: seed + index, numRuns: Math.round(perHost * hosts), unbiased: true });
    return drawn.map(({ ahead, ...job }, n) => ({
      ...job,
      kind,
      name: `${kind}-${n}`,
      start: ahead && job.askedAt + ahead,
    }));
  }).filter(({ start = 0 }) => start < HOURS);
}
