import { Global, Module, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { messageOf } from '#contracts';
import { HeadSigner, IncompatibleLedgerError, Ledger } from '#ledger';
import { LOG, type Log } from '../core/log.js';
import { headStoresOf } from '../heads/head-stores.js';
import { databaseOf, InjectSettings, SETTINGS, type Settings } from '../settings/settings.js';
import { Activity } from './activity.js';
import { Commits } from './commits.js';
import { NatsClient } from './nats-client.js';

const createLedger = async (settings: Settings, log: Log, commits: Commits, activity: Activity): Promise<Ledger> =>
  new Ledger({
    database: databaseOf(settings),
    log,
    checkpoint: settings.checkpoint,
    headStores: await headStoresOf(settings, log),
    signer: new HeadSigner(settings.keys.checkpointKey),
    queueLimit: Math.max(settings.queueLimit, settings.queryLimit + settings.watchLimit),
    onCommitted(committed) {
      activity.note(committed);
      commits.announce(committed);
    },
  });

/** Postgres and NATS. Nest starts a global module before the features, and shuts it down after them. */
@Global()
@Module({
  providers: [
    { provide: Ledger, useFactory: createLedger, inject: [SETTINGS, LOG, Commits, Activity] },
    NatsClient,
    Activity,
    Commits,
  ],
  exports: [Ledger, NatsClient, Activity, Commits],
})
export class ConnectionsModule implements OnModuleInit, OnApplicationShutdown {
  constructor(
    private readonly ledger: Ledger,
    private readonly nats: NatsClient,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.#startLedger();
    await this.nats.open();
  }

  async onApplicationShutdown(): Promise<void> {
    await this.nats.flush();
    await this.ledger.close();
    await this.nats.close();
  }

  async #startLedger(): Promise<void> {
    try {
      await this.ledger.start();
    } catch (error) {
      if (error instanceof IncompatibleLedgerError) throw error;
      const { host, pathname } = new URL(this.settings.databaseUrl);
      throw new Error(`cannot use the database at ${host}${pathname}: ${messageOf(error)}`, { cause: error });
    }
  }
}
