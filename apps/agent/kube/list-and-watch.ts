import type { Logger } from 'pino';
import { backoffMs, pause } from '../backoff.js';
import { hasStatus, type KubeApi, KubeError, type List } from './api.js';
import type { Kind } from './kinds.js';
import type { KubeObject } from './object.js';
import type { Store } from './store.js';

const LOOK_FOR_KIND_MS = 2000;

interface WatchOptions {
  api: KubeApi;
  log: Logger;
  settings: { watchMs: number; relistMs: number };
}

type WatchEvent<T> = { type: 'ERROR'; object: { code: number; message: string } } | { type: 'OTHER'; object: T };

/** The server is asked to end each watch. One that outlives its time has gone silent, and fails. */
function watch<T extends KubeObject>(
  options: WatchOptions,
  kind: Kind,
  store: Store<T>,
  signal: AbortSignal,
): Promise<void> {
  const seconds = Math.ceil(options.settings.watchMs / 1000);
  const query = {
    watch: 'true',
    resourceVersion: store.version,
    allowWatchBookmarks: 'true',
    timeoutSeconds: String(seconds),
  };
  let rest = '';
  return options.api.stream({ kind, query, signal, timeoutMs: seconds * 1250 + 2000 }, (chunk) => {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) {
      const event = JSON.parse(line) as WatchEvent<T>;
      if (event.type === 'ERROR') throw new KubeError(event.object.code, event.object.message);
      store.watched(event.type, event.object);
    }
  });
}

/** Keeps a store in step with the cluster until the signal ends it. `onListed` is called after each list, or its 403. */
export async function listAndWatch<T extends KubeObject>(
  options: WatchOptions,
  wanted: Kind,
  store: Store<T>,
  signal: AbortSignal,
  onListed: () => void,
): Promise<void> {
  let kind = wanted;
  const list = async (): Promise<List<T>> => {
    for (const apiVersion of [wanted.apiVersion, ...(wanted.older ?? [])]) {
      kind = { ...wanted, apiVersion };
      try {
        const listed = await options.api.list<T>({ kind, signal });
        store.installed = true;
        return listed;
      } catch (error) {
        if (!wanted.optional || !hasStatus(error, 404)) throw error;
      }
    }
    store.installed = false;
    return { items: [], resourceVersion: '0' };
  };

  for (let failures = 0; !signal.aborted;) {
    try {
      await store.replace(list);
      store.isSynced = true;
      store.isForbidden = false;
      onListed();
      if (!store.installed) await pause(LOOK_FOR_KIND_MS, signal);
      const relistAt = performance.now() + options.settings.relistMs;
      while (store.installed && performance.now() < relistAt && !signal.aborted) {
        // The pause keeps a server that ends every watch at once from being flooded.
        await Promise.all([watch(options, kind, store, signal), pause(500, signal)]);
        failures = 0;
      }
    } catch (error) {
      if (signal.aborted) return;
      const isForbidden = hasStatus(error, 403);
      const isNews = !hasStatus(error, 410) && !(isForbidden && store.isForbidden);
      options.log[isNews ? 'warn' : 'debug'](`cannot follow ${kind.plural}: ${String(error)}`);
      store.isSynced = false;
      store.isForbidden = isForbidden;
      if (isForbidden) onListed();
      await pause(backoffMs(++failures, 250), signal);
    }
  }
}
