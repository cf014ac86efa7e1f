import { type DynamicModule, Module } from '@nestjs/common';
import { Registry } from 'prom-client';
import { SETTINGS, type Settings } from '../settings/settings.js';
import { createLog, LOG } from './log.js';
import { OVERRIDES, type Overrides } from './overrides.js';

/** What every module can inject: the settings, the log and the Registry of metrics. */
@Module({})
export class CoreModule {
  static forRoot(settings: Settings, overrides: Overrides): DynamicModule {
    const providers = [
      { provide: SETTINGS, useValue: settings },
      { provide: OVERRIDES, useValue: overrides },
      { provide: LOG, useValue: createLog(settings.logLevel, overrides.logStream) },
      { provide: Registry, useValue: new Registry() },
    ];
    return { module: CoreModule, global: true, providers, exports: providers };
  }
}
