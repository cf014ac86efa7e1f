import { type DynamicModule, Module } from '@nestjs/common';
import { EventBus } from '@nestjs/cqrs';
import { Registry } from 'prom-client';
import { Ledger } from '#ledger';
import { databaseOf, SETTINGS, type Settings } from '../settings/settings.js';
import { LedgerAdvanced } from './ledger-advanced.js';
import { createLog, LOG } from './log.js';
import { OVERRIDES, type Overrides } from './overrides.js';

/** What every module can inject: the settings, the log, the Ledger and the Registry of metrics. */
@Module({})
export class CoreModule {
  static with(settings: Settings, overrides: Overrides): DynamicModule {
    const log = createLog(settings.logLevel, overrides.logStream);
    const openLedger = (events: EventBus): Ledger =>
      new Ledger({
        database: databaseOf(settings),
        log,
        checkpoint: settings.checkpoint,
        queueLimit: Math.max(settings.queueLimit, settings.queryLimit + settings.watchLimit),
        onCommitted: (committed) => void events.publish(new LedgerAdvanced(committed)),
      });
    const providers = [
      { provide: SETTINGS, useValue: settings },
      { provide: OVERRIDES, useValue: overrides },
      { provide: LOG, useValue: log },
      { provide: Registry, useValue: new Registry() },
      { provide: Ledger, useFactory: openLedger, inject: [EventBus] },
    ];
    return { module: CoreModule, global: true, providers, exports: providers };
  }
}
