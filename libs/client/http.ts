import { type Client, type ClientOptions, createClient } from './client.js';
import { type Exchange, type HttpConfig, httpTransport } from './transports/http.js';

export * from './shared-exports.js';

const exchange: Exchange = async (url, request) => {
  const response = await fetch(url, { ...request, redirect: 'manual' });
  const header = (name: string): string | undefined => response.headers.get(name) ?? undefined;
  return { status: response.status, header, text: await response.text() };
};

/** The client for browsers: HTTP through `fetch`, and nothing of Node's. */
export async function connect(config: HttpConfig, options: ClientOptions = {}): Promise<Client> {
  return createClient(httpTransport(config, exchange), options);
}
