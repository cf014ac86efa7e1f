import { setTimeout as sleep } from 'node:timers/promises';

type Falsy = false | undefined | null | 0 | '';

/** Waits for a condition, and gives its value. */
export async function until<T>(what: string, look: () => T | Falsy | Promise<T | Falsy>, limitMs = 90_000): Promise<T> {
  for (const deadline = performance.now() + limitMs; performance.now() < deadline; await sleep(50)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`it did not happen within ${limitMs / 1000} s that ${what}`);
}
