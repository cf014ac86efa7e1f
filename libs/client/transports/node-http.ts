import http from 'node:http';
import https from 'node:https';
import { type Exchange, type HttpConfig, httpTransport } from './http.js';
import type { Transport } from './transport.js';

/** Node's `fetch` takes no certificate authority, and is slow to load. */
export function nodeHttpTransport(config: HttpConfig & { ca?: string }): Transport {
  const protocol = config.httpUrl?.startsWith('https:') ? https : http;
  const agent = new protocol.Agent({ keepAlive: true, ca: config.ca });

  const exchange: Exchange = (url, { body, ...options }) =>
    new Promise((resolve, reject) => {
      const request = protocol.request(url, { ...options, agent }, (response) => {
        let text = '';
        response.setEncoding('utf8');
        response.on('data', (chunk: string) => (text += chunk));
        response.on('error', reject);
        response.on('end', () => {
          const header = (name: string): string | undefined => response.headers[name.toLowerCase()]?.toString();
          resolve({ status: response.statusCode ?? 0, header, text });
        });
      });
      request.on('error', reject);
      request.end(body);
    });

  const transport = httpTransport(config, exchange);
  return { send: transport.send, close: () => transport.close().then(() => agent.destroy()) };
}
