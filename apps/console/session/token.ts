import { useSyncExternalStore } from 'react';

const KEY = 'hostledger.token';

type Message = { type: 'ask' } | { type: 'offer' | 'signOut'; token: string };

const tabs = new BroadcastChannel(KEY);
const listeners = new Set<() => void>();
let token = sessionStorage.getItem(KEY) ?? undefined;
let asking = false;

const broadcast = (message: Message): void => tabs.postMessage(message);

export function setToken(next: string | undefined): void {
  asking = false;
  token = next;
  if (next) sessionStorage.setItem(KEY, next);
  else sessionStorage.removeItem(KEY);
  for (const listener of listeners) listener();
}

/** Signs out every tab that uses this token. */
export function signOut(): void {
  if (token) broadcast({ type: 'signOut', token });
  setToken(undefined);
}

/**
 * Takes the token from the URL's fragment, which browsers never send. Removing it keeps it out of bookmarks and copied
 * links.
 */
function takeFromLink(): void {
  const given = new URLSearchParams(location.hash.slice(1)).get('token');
  if (given === null) return;
  history.replaceState(null, '', location.pathname + location.search);
  setToken(given || undefined);
}

function onMessage({ data }: MessageEvent<Message>): void {
  if (data.type === 'ask' && token) broadcast({ type: 'offer', token });
  if (data.type === 'offer' && asking) setToken(data.token);
  if (data.type === 'signOut' && data.token === token) setToken(undefined);
}

/** The token lasts as long as the tab. A new tab gets it from one that is open. */
export function startTokenStore(): void {
  takeFromLink();
  addEventListener('hashchange', takeFromLink);
  tabs.addEventListener('message', onMessage);
  asking = !token;
  if (asking) broadcast({ type: 'ask' });
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useToken = (): string | undefined => useSyncExternalStore(subscribe, () => token);
