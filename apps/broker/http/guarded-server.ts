import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';
import { InjectSettings, type Settings } from '../settings/settings.js';
import { ConnectionGuard } from './connection-guard.js';

const PIPELINED = 32;
const ANONYMOUS = 4096;
/** The API has its own limits. The probes are cheap, and a flood must not make a broker look dead. */
const SERVED_AT_ONCE = /^\/(v1\/|healthz$|readyz$)/;

/** Puts the guard on the broker's server. It does so when it is made, before any module declares a route. */
@Injectable()
export class GuardedServer extends ConnectionGuard {
  constructor(host: HttpAdapterHost, @InjectSettings() { httpTimeoutMs }: Settings) {
    super({ timeoutMs: httpTimeoutMs, pipelined: PIPELINED, anonymous: ANONYMOUS });
    const app = host.httpAdapter.getInstance<FastifyInstance>();
    this.watch(app.server);
    app.addHook('onRequest', (request, reply, done) => {
      // The connection can close while its request waits.
      const serve = (): void => (request.socket.destroyed ? void reply.hijack() : done());
      if (SERVED_AT_ONCE.test(request.routeOptions.url ?? '')) serve();
      else void this.turn().then(serve);
    });
  }
}
