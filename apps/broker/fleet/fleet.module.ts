import { Module } from '@nestjs/common';
import { AgentsModule } from '../agents/agents.module.js';
import { ShowFleetStatusHandler } from './show-fleet-status.js';

@Module({ imports: [AgentsModule], providers: [ShowFleetStatusHandler] })
export class FleetModule {}
