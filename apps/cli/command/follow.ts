import type { CallOptions, Client, Input, Reply } from '#client';
import { HostledgerError } from '#contracts/light';

export const TIMEOUT_FLAG = ['--timeout <duration>', 'Stop waiting after this long, with status 1'] as const;

/** Others' events also change why a thing waits, and a tenant's watch does not show them. */
const LOOK_AGAIN_MS = 5000;

interface Following<T> {
  read: (options: CallOptions) => Promise<Reply<T>>;
  /** The events that may change it. */
  about: Input<'events.watch'>;
  /** Called with each reading. */
  isDone: (thing: T, options: CallOptions) => boolean | Promise<boolean>;
  timeoutMs?: number;
}

function unlessGoneBack(error: unknown): void {
  if (!(error instanceof HostledgerError && error.details.field === 'after')) throw error;
}

/** Reads a thing again and again until it is done, through any outage. False if the time runs out first. */
export async function follow<T>(client: Client, { read, about, isDone, timeoutMs }: Following<T>): Promise<boolean> {
  const signal = timeoutMs === undefined ? undefined : AbortSignal.timeout(timeoutMs);
  const options = { signal, timeoutMs: Infinity };
  try {
    for (;;) {
      const { result, position } = await read(options);
      if (await isDone(result, options)) return true;
      await client.events.watch({ ...about, after: position, waitMs: LOOK_AGAIN_MS }, options).catch(unlessGoneBack);
    }
  } catch (error) {
    if (signal?.aborted) return false;
    throw error;
  }
}
