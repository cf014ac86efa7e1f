import { setImmediate } from 'node:timers/promises';
import { type BeforeApplicationShutdown, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';
import { NatsGateway } from './nats/nats-gateway.js';
import { Dispatcher } from './requests/dispatcher.js';
import { LongPolls } from './watches/long-polls.js';

/** How long the last HTTP replies may take to leave. */
const LINGER_MS = 1000;

/** Stops taking requests and answers those in progress, before Nest closes the HTTP server and the connections. */
@Injectable()
export class Drain implements BeforeApplicationShutdown, OnApplicationShutdown {
  #linger: NodeJS.Timeout | undefined;

  constructor(
    private readonly nats: NatsGateway,
    private readonly http: HttpAdapterHost,
    private readonly polls: LongPolls,
    private readonly dispatcher: Dispatcher,
  ) {}

  async beforeApplicationShutdown(): Promise<void> {
    const { server } = this.http.httpAdapter.getInstance<FastifyInstance>();
    // The gateways stop first, so that a watcher whose poll is ended sends its next one to another replica.
    await this.nats.stopListening();
    server.close();
    this.polls.end();
    await this.dispatcher.idle();
    // Lets the gateways send their last replies.
    await setImmediate();
    // Node waits for a connection that has never sent a request, such as one that a browser opens in advance.
    this.#linger = setTimeout(() => server.closeAllConnections(), LINGER_MS);
  }

  onApplicationShutdown(): void {
    clearTimeout(this.#linger);
  }
}
