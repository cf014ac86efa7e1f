import type { CallOptions, Client, Input, Reply } from '#client';
import { HostledgerError } from '#contracts/light';

export const TIMEOUT_FLAG = ['--timeout <duration>', 'Stop waiting after this long, with status 1'] as const;

/** Other tenants' events can change why a claim waits, and a tenant's watch does not show them, so we also poll. */
const POLL_MS = 5000;

interface FollowOptions<T> {
  read: (options: CallOptions) => Promise<Reply<T>>;
  /** The filter for the events that trigger another read. */
  about: Input<'events.watch'>;
  /** Called with the result of each read. */
  isDone: (result: T, options: CallOptions) => boolean | Promise<boolean>;
  timeoutMs?: number;
}

function ignoreRewind(error: unknown): void {
  if (!(error instanceof HostledgerError && error.details.field === 'after')) throw error;
}

/** Repeats `read` until `isDone`, retrying through outages. Returns false on a time-out. */
export async function follow<T>(
  client: Client,
  { read, about, isDone, timeoutMs }: FollowOptions<T>,
): Promise<boolean> {
  const signal = timeoutMs === undefined ? undefined : AbortSignal.timeout(timeoutMs);
  const options = { signal, timeoutMs: Infinity };
  try {
    for (;;) {
      const { result, position } = await read(options);
      if (await isDone(result, options)) return true;
      await client.events.watch({ ...about, after: position, waitMs: POLL_MS }, options).catch(ignoreRewind);
    }
  } catch (error) {
    if (signal?.aborted) return false;
    throw error;
  }
}
