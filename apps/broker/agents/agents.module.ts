import { Module } from '@nestjs/common';
import { NatsModule } from '../nats/nats.module.js';
import { WatchesModule } from '../watches/watches.module.js';
import { AgentPresence } from './agent-presence.js';
import { FollowDesired } from './follow-desired.js';

@Module({ imports: [NatsModule, WatchesModule], providers: [AgentPresence, FollowDesired], exports: [AgentPresence] })
export class AgentsModule {}
