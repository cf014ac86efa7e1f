import { messageOf } from '../errors.js';
import { note } from '../output/progress.js';

/** What has been started, to be stopped in the opposite order. */
export class Teardown {
  private readonly steps: (() => unknown)[] = [];

  add(step: () => unknown): void {
    this.steps.push(step);
  }

  /** A step that fails keeps no other from running. */
  async run(): Promise<void> {
    for (let step = this.steps.pop(); step; step = this.steps.pop()) {
      try {
        await step();
      } catch (error) {
        note(`While stopping: ${messageOf(error)}`);
      }
    }
  }
}

/** Like `Promise.all`, but nothing is still starting when it fails. */
export async function together<T extends readonly unknown[] | []>(
  starts: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(starts);
  return Promise.all(starts);
}
