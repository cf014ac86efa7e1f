import { Module } from '@nestjs/common';
import { HostsModule } from '../hosts/hosts.module.js';
import { WatchesModule } from '../watches/watches.module.js';
import { AgentPresence } from './agent-presence.js';
import { FollowDesiredHandler } from './follow-desired.js';
import { MatchHostsHandler } from './foreign-hosts.js';

@Module({
  imports: [HostsModule, WatchesModule],
  providers: [AgentPresence, FollowDesiredHandler, MatchHostsHandler],
  exports: [AgentPresence],
})
export class AgentsModule {}
