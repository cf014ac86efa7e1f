import { Module } from '@nestjs/common';
import { AgentsModule } from '../agents/agents.module.js';
import { LedgerMetrics } from './ledger-metrics.js';
import { ProbesController } from './probes.controller.js';

@Module({ imports: [AgentsModule], providers: [LedgerMetrics], controllers: [ProbesController] })
export class MonitoringModule {}
