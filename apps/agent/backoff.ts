import { setTimeout } from 'node:timers/promises';

const LONGEST_MS = 15_000;

/** Doubles with each failure, with jitter. */
export const backoffMs = (failures: number, firstMs: number): number =>
  Math.min(firstMs * 2 ** (failures - 1), LONGEST_MS) * (0.75 + Math.random() / 4);

/** Ends early, and quietly, on the signal. */
export const pause = (ms: number, signal?: AbortSignal): Promise<void> =>
  setTimeout(ms, undefined, { signal }).catch(() => undefined);
