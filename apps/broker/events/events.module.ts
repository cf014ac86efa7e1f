import { Module } from '@nestjs/common';
import { WatchesModule } from '../watches/watches.module.js';
import { ListEventsHandler, WatchEventsHandler } from './read-events.js';

@Module({ imports: [WatchesModule], providers: [ListEventsHandler, WatchEventsHandler] })
export class EventsModule {}
