import { Controller, Get, Headers, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Registry } from 'prom-client';
import { HostledgerError } from '#contracts';
import { Ledger } from '#ledger';
import { sendProblem } from '../http/problem.js';
import { NatsLink } from '../nats/nats-link.js';
import { bearerOf, tokenHash } from '../principals/token.js';
import { InjectSettings, type Settings } from '../settings/settings.js';

@Controller()
export class ProbesController {
  /** Set when the broker begins to shut down. */
  draining = false;

  constructor(
    private readonly ledger: Ledger,
    private readonly nats: NatsLink,
    private readonly registry: Registry,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  /** Fails only for what a restart would mend. */
  @Get('healthz')
  health(@Res() reply: FastifyReply): void {
    const ok = this.draining || !this.nats.lostForGood;
    reply.code(ok ? 200 : 503).send({ ok });
  }

  @Get('readyz')
  readiness(@Res() reply: FastifyReply): void {
    const parts = { ledger: this.ledger.ready, nats: this.nats.ready, draining: this.draining };
    const ok = parts.ledger && parts.nats && !parts.draining;
    reply.code(ok ? 200 : 503).send({ ok, ...parts });
  }

  @Get('metrics')
  async metrics(@Res() reply: FastifyReply, @Headers('authorization') authorization?: string): Promise<void> {
    const { metricsToken } = this.settings;
    // The time that comparing two hashes takes says nothing of the token.
    if (metricsToken && tokenHash(bearerOf(authorization) ?? '') !== tokenHash(metricsToken)) {
      sendProblem(reply, new HostledgerError('Unauthenticated', 'send HOSTLEDGER_METRICS_TOKEN as a bearer token'));
    } else {
      reply.type(this.registry.contentType).send(await this.registry.metrics());
    }
  }
}
