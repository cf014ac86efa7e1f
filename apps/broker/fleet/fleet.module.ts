import { Module } from '@nestjs/common';
import { AgentsModule } from '../agents/agents.module.js';
import { ShowFleetStatus } from './show-fleet-status.js';

@Module({ imports: [AgentsModule], providers: [ShowFleetStatus] })
export class FleetModule {}
