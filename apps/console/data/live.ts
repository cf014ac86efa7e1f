import { type QueryClient, useQueryClient } from '@tanstack/react-query';
import { useEffect, useState, useSyncExternalStore } from 'react';
import { type Session, useSession } from '../session/session.js';

/** Silent agents, and for a tenant what others hold, change with no event to see; so a quiet wait also refreshes. */
const WAIT_MS = 15_000;
const GRACE_MS = 5000;
const LEAST_PAUSE_MS = 1000;

export interface Liveness {
  connected: boolean;
  position: number;
}

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Reads again whatever is on the screen. */
export const refresh = (queries: QueryClient): Promise<void> => queries.invalidateQueries({ queryKey: ['live'] });

async function follow(
  { client, position }: Session,
  queries: QueryClient,
  signal: AbortSignal,
  report: (liveness: Liveness) => void,
): Promise<void> {
  let waitMs = WAIT_MS;
  while (!signal.aborted) {
    const reply = await client
      .request('events.watch', { after: position, limit: 1, waitMs }, { signal, timeoutMs: waitMs + GRACE_MS })
      .catch(() => undefined);
    if (signal.aborted) return;
    position = reply?.position ?? position;
    waitMs = reply ? WAIT_MS : 0;
    report({ connected: reply !== undefined, position });
    // Also after a failure: a revoked token is then noticed by the reads.
    const began = performance.now();
    const refreshed = refresh(queries);
    if (reply) await refreshed;
    // However busy the ledger and however large the fleet, a tab spends at most a fifth of its time asking.
    await pause(Math.max(LEAST_PAUSE_MS, 4 * Math.min(performance.now() - began, GRACE_MS)));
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
