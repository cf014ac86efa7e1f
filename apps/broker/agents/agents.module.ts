import { Module } from '@nestjs/common';
import { WatchesModule } from '../watches/watches.module.js';
import { AgentPresence } from './agent-presence.js';
import { FollowDesiredHandler } from './follow-desired.js';

@Module({ imports: [WatchesModule], providers: [AgentPresence, FollowDesiredHandler], exports: [AgentPresence] })
export class AgentsModule {}
