import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { LeaderElection } from './leader-election.js';
import { SETTINGS, type Settings } from './dependencies.js';
import { Metrics } from './metrics.js';

@Injectable()
export class ProbeServer implements OnApplicationShutdown {
  readonly #server = createServer((request, response) => {
    void this.#answer(request.url?.split('?')[0]).then(([status, text]) =>
      response.writeHead(status, { 'content-type': 'text/plain; version=0.0.4; charset=utf-8' }).end(text),
    );
  });

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly election: LeaderElection,
    private readonly metrics: Metrics,
  ) {}

  async listen(): Promise<string> {
    await once(this.#server.listen(this.settings.port, this.settings.host), 'listening');
    const { address, family, port } = this.#server.address() as AddressInfo;
    return `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`;
  }

  onApplicationShutdown(): void {
    this.#server.close().closeAllConnections();
  }

  async #answer(path: string | undefined): Promise<[number, string]> {
    if (path === '/healthz') return [200, 'ok\n'];
    if (path === '/metrics') return [200, await this.metrics.text(this.election.readings)];
    if (path !== '/readyz') return [404, 'not found\n'];
    const { unreadyReason } = this.election;
    return unreadyReason ? [503, `${unreadyReason}\n`] : [200, 'ok\n'];
  }
}
