import { type DynamicModule, Module } from '@nestjs/common';
import { Admission } from './admission.js';
import { Dispatcher } from './dispatcher.js';
import { HistoryTurns } from './history-turns.js';
import { ledgerHandlers } from './ledger-handlers.js';
import { RequestRecord } from './request-record.js';

@Module({})
export class RequestsModule {
  /** Called once every feature has been loaded, and has said which operations it handles. */
  static forTable(): DynamicModule {
    const shared = [Admission, Dispatcher, HistoryTurns, RequestRecord];
    return { module: RequestsModule, global: true, providers: [...shared, ...ledgerHandlers()], exports: shared };
  }
}
