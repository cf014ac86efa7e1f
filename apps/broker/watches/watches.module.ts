import { Module } from '@nestjs/common';
import { LongPolls } from './long-polls.js';

@Module({ providers: [LongPolls], exports: [LongPolls] })
export class WatchesModule {}
