import { Module } from '@nestjs/common';
import { BmcNames } from './bmc-names.js';
import { RegisterHost, UpdateHost } from './describe-host.js';
import { NameRefresh } from './name-refresh.js';

@Module({ providers: [BmcNames, NameRefresh, RegisterHost, UpdateHost], exports: [BmcNames] })
export class HostsModule {}
