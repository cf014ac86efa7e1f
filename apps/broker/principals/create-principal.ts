import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';
import { Ledger } from '#ledger';
import { type Answer, Handles, type Request } from '../requests/request.js';
import { InjectSettings, type Settings } from '../settings/settings.js';
import { enrol } from './enrol.js';

@Handles('principals.create')
export class CreatePrincipal {
  constructor(
    private readonly ledger: Ledger,
    private readonly http: HttpAdapterHost,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  execute({ caller, input }: Request<'principals.create'>): Answer<'principals.create'> {
    const httpPort =
      this.http.httpAdapter.getInstance<FastifyInstance>().addresses()[0]?.port ?? this.settings.httpPort;
    return enrol(this.ledger, { ...this.settings, httpPort }, caller, input);
  }
}
