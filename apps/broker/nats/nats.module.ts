import { Module } from '@nestjs/common';
import { NatsGateway } from './nats-gateway.js';
import { NatsLink } from './nats-link.js';

@Module({ providers: [NatsLink, NatsGateway], exports: [NatsLink] })
export class NatsModule {}
