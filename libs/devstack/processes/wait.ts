import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `condition` holds and says whether it did in time. Pauses grow, so that a slow start costs little. */
export async function waitUntil(condition: () => boolean | Promise<boolean>, timeoutMs: number): Promise<boolean> {
  const deadline = performance.now() + timeoutMs;
  for (let pause = 10; !(await condition()); pause = Math.min(pause * 1.3, 200)) {
    if (performance.now() > deadline) return false;
    await sleep(pause);
  }
  return true;
}
