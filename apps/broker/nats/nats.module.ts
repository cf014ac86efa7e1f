import { Module } from '@nestjs/common';
import { NatsGateway } from './nats-gateway.js';

@Module({ providers: [NatsGateway], exports: [NatsGateway] })
export class NatsModule {}
