import { Agent, request } from 'node:https';
import { createSecureContext } from 'node:tls';
import type { ClusterAccess } from '#devstack';

/** Bare requests to an API server on connections that stay open: the least that a Node program can spend on one. */
export class Kube {
  readonly #agent: Agent;

  constructor(private readonly access: ClusterAccess) {
    this.#agent = new Agent({
      secureContext: createSecureContext({ ca: access.ca }),
      keepAlive: true,
      maxFreeSockets: 1024,
    });
  }

  stream(method: string, path: string, body?: object, type = 'application/json') {
    const headers = { authorization: `Bearer ${this.access.token}`, 'content-type': type };
    return new Promise<import('node:http').IncomingMessage>((resolve, reject) => {
      request(this.access.url + path, { method, headers, agent: this.#agent }, resolve)
        .on('error', reject)
        .end(body && JSON.stringify(body));
    });
  }

  async text(method: string, path: string, body?: object, type?: string): Promise<string> {
    const response = await this.stream(method, path, body, type);
    let text = '';
    for await (const chunk of response.setEncoding('utf8')) text += chunk;
    if (response.statusCode! >= 300) throw new Error(`${method} ${path}: ${response.statusCode} ${text.slice(0, 300)}`);
    return text;
  }

  async json(method: string, path: string, body?: object, type?: string) {
    return JSON.parse(await this.text(method, path, body, type));
  }

  close(): void {
    this.#agent.destroy();
  }
}
