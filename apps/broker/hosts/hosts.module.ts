import { Module } from '@nestjs/common';
import { BmcNames } from './bmc-names.js';
import { NameRefresh } from './name-refresh.js';
import {
  MaintainHostHandler,
  RegisterHostHandler,
  RestoreHostHandler,
  UpdateHostHandler,
} from './resolving-handlers.js';

@Module({
  providers: [BmcNames, NameRefresh, RegisterHostHandler, UpdateHostHandler, RestoreHostHandler, MaintainHostHandler],
  exports: [BmcNames],
})
export class HostsModule {}
