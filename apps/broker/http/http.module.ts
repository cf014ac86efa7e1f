import { Module } from '@nestjs/common';
import { APP_FILTER } from '@nestjs/core';
import { PrincipalsModule } from '../principals/principals.module.js';
import { GuardedServer } from './guarded-server.js';
import { HttpGateway } from './http-gateway.js';
import { ProblemFilter } from './problem.filter.js';

@Module({
  imports: [PrincipalsModule],
  providers: [GuardedServer, HttpGateway, { provide: APP_FILTER, useClass: ProblemFilter }],
})
export class HttpModule {}
