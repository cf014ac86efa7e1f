import { HttpAdapterHost } from '@nestjs/core';
import { CommandHandler } from '@nestjs/cqrs';
import type { FastifyInstance } from 'fastify';
import { Ledger } from '#ledger';
import { type Answer, type Handler, Request } from '../requests/request.js';
import { portOf } from '../settings/own-url.js';
import { InjectSettings, type Settings } from '../settings/settings.js';
import { issuePrincipal } from './issue-principal.js';

export class CreatePrincipal extends Request<'principals.create'> {}

@CommandHandler(CreatePrincipal)
export class CreatePrincipalHandler implements Handler<CreatePrincipal> {
  constructor(
    private readonly ledger: Ledger,
    private readonly http: HttpAdapterHost,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  execute({ caller, input }: CreatePrincipal): Answer<'principals.create'> {
    const httpPort = portOf(this.http.httpAdapter.getInstance<FastifyInstance>().server) ?? this.settings.httpPort;
    return issuePrincipal(this.ledger, { ...this.settings, httpPort }, caller, input);
  }
}
