import { isIPv6 } from 'node:net';
import type { Settings } from '../settings/settings.js';

/** Where this machine reaches a broker that listens on `port`. */
export function ownUrl({ httpHost, httpCert }: Settings, port: number): string {
  const host = httpHost === '0.0.0.0' || httpHost === '::' ? '127.0.0.1' : httpHost;
  return `${httpCert ? 'https' : 'http'}://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}
