import { Module } from '@nestjs/common';
import { WatchesModule } from '../watches/watches.module.js';
import { ListEvents, WatchEvents } from './read-events.js';

@Module({ imports: [WatchesModule], providers: [ListEvents, WatchEvents] })
export class EventsModule {}
