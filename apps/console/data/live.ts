import { type QueryClient, useQueryClient } from '@tanstack/react-query';
import { useEffect, useState, useSyncExternalStore } from 'react';
import { type Session, useSession } from '../session/session.js';

/**
 * Agents going silent, and other tenants' claims, cause no visible event. So the page also refreshes after this long.
 */
const WAIT_MS = 15_000;
const GRACE_MS = 5000;
const LEAST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 5000;

export interface Liveness {
  connected: boolean;
  position: number;
}

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Refetches the active queries. Waits for running ones first, because they may have started before the latest event.
 */
export async function refresh(queries: QueryClient): Promise<void> {
  await queries.refetchQueries({ queryKey: ['live'], fetchStatus: 'fetching' }, { cancelRefetch: false });
  await queries.invalidateQueries({ queryKey: ['live'] }, { cancelRefetch: false });
}

/** Coalesces calls, and pauses four times as long as the work took, so that a busy ledger costs the tab little. */
function throttled(work: () => Promise<void>): () => void {
  let wanted = false;
  let running = false;
  async function run(): Promise<void> {
    running = true;
    while (wanted) {
      wanted = false;
      const began = performance.now();
      await work();
      await pause(Math.min(4 * (performance.now() - began), LONGEST_PAUSE_MS));
    }
    running = false;
  }
  return () => {
    wanted = true;
    if (!running) void run();
  };
}

async function follow(
  { client, position }: Session,
  queries: QueryClient,
  signal: AbortSignal,
  report: (liveness: Liveness) => void,
): Promise<void> {
  const refreshSoon = throttled(() => refresh(queries));
  let failures = 0;
  while (!signal.aborted) {
    // After a failure, send no position: the ledger may have been restored, and now end before it.
    const input = failures > 0 ? { limit: 1, waitMs: 0 } : { after: position, limit: 1, waitMs: WAIT_MS };
    const reply = await client
      .request('events.watch', input, { signal, retry: false, timeoutMs: GRACE_MS })
      .catch(() => undefined);
    if (signal.aborted) return;
    position = reply?.position ?? position;
    failures = reply ? 0 : failures + 1;
    // A single failure may only mean that a replica is being replaced.
    report({ connected: failures < 2, position });
    // Refresh after a failure too, so that the reads detect a revoked token.
    refreshSoon();
    await pause(Math.min(LEAST_PAUSE_MS * Math.max(1, failures), LONGEST_PAUSE_MS));
  }
}

function onVisibility(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}

/** Follows the ledger while the tab is visible: a browser has only six connections to a host for all its tabs. */
export function useLive(): Liveness {
  const session = useSession();
  const queries = useQueryClient();
  const hidden = useSyncExternalStore(onVisibility, () => document.hidden);
  const [liveness, setLiveness] = useState<Liveness>({ connected: true, position: session.position });
  useEffect(() => {
    if (hidden) return;
    const stop = new AbortController();
    void follow(session, queries, stop.signal, setLiveness);
    return () => stop.abort();
  }, [session, queries, hidden]);
  return liveness;
}
