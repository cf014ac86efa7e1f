import { isIPv6, type Server } from 'node:net';
import type { Settings } from './settings.js';

/** Undefined unless the server is listening. */
export function portOf(server: Server): number | undefined {
  const address = server.address();
  return typeof address === 'object' ? address?.port : undefined;
}

/** Where this machine reaches a broker that listens on `port`. */
export function ownUrl({ httpHost, httpCert }: Settings, port: number): string {
  const host = httpHost === '0.0.0.0' || httpHost === '::' ? '127.0.0.1' : httpHost;
  return `${httpCert ? 'https' : 'http'}://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}
