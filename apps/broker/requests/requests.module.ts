import { type DynamicModule, Global, Module } from '@nestjs/common';
import { Admission } from './admission.js';
import { Dispatcher } from './dispatcher.js';
import { HistoryLimiter } from './history-limiter.js';
import { ReadViewHandler, RunRuleHandler } from './ledger-handlers.js';
import { RequestTelemetry } from './request-telemetry.js';
import { REQUEST_CLASSES, type RequestClasses } from './request.js';

@Global()
@Module({
  providers: [Admission, Dispatcher, HistoryLimiter, RequestTelemetry, RunRuleHandler, ReadViewHandler],
  exports: [Admission, Dispatcher, HistoryLimiter, RequestTelemetry],
})
export class RequestsModule {
  static forRoot(classes: RequestClasses): DynamicModule {
    return { module: RequestsModule, providers: [{ provide: REQUEST_CLASSES, useValue: classes }] };
  }
}
