import { Module } from '@nestjs/common';
import { Imports, Ledger } from '#ledger';
import { HostsModule } from '../hosts/hosts.module.js';
import { CommitImportHandler, DiscardImportHandler, ReportImportHandler } from './finish-import.js';
import { StageImportHandler } from './stage-import.js';

@Module({
  imports: [HostsModule],
  providers: [
    { provide: Imports, inject: [Ledger], useFactory: (ledger: Ledger) => new Imports(ledger) },
    StageImportHandler,
    CommitImportHandler,
    ReportImportHandler,
    DiscardImportHandler,
  ],
})
export class ImportsModule {}
