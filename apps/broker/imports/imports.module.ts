import { Module } from '@nestjs/common';
import { Imports, Ledger } from '#ledger';
import { HostsModule } from '../hosts/hosts.module.js';
import { CommitImport, DiscardImport, ReportImport } from './finish-import.js';
import { StageImport } from './stage-import.js';

@Module({
  imports: [HostsModule],
  providers: [
    { provide: Imports, inject: [Ledger], useFactory: (ledger: Ledger) => new Imports(ledger) },
    StageImport,
    CommitImport,
    ReportImport,
    DiscardImport,
  ],
})
export class ImportsModule {}
