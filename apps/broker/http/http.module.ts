import { Module } from '@nestjs/common';
import { PrincipalsModule } from '../principals/principals.module.js';
import { HttpGateway } from './http-gateway.js';

@Module({ imports: [PrincipalsModule], providers: [HttpGateway] })
export class HttpModule {}
