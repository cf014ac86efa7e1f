import { Module } from '@nestjs/common';
import { BmcNames } from './bmc-names.js';
import { NameRefresh } from './name-refresh.js';
import { MaintainHost, RegisterHost, RestoreHost, UpdateHost } from './resolving-handlers.js';

@Module({
  providers: [BmcNames, NameRefresh, RegisterHost, UpdateHost, RestoreHost, MaintainHost],
  exports: [BmcNames],
})
export class HostsModule {}
