import 'reflect-metadata';
import { setImmediate as nextTurn, setTimeout as after } from 'node:timers/promises';
import { type DynamicModule, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { CqrsModule } from '@nestjs/cqrs';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { causeOf, IncompatibleLedgerError, Ledger } from '#ledger';
import { CoreModule } from './core/core.module.js';
import { LOG, type Log } from './core/log.js';
import type { Overrides } from './core/overrides.js';
import { features } from './features.js';
import { ownUrl } from './http/own-url.js';
import { httpServer } from './http/server.js';
import { ProbesController } from './monitoring/probes.controller.js';
import { NatsGateway } from './nats/nats-gateway.js';
import { NatsLink } from './nats/nats-link.js';
import { Dispatcher } from './requests/dispatcher.js';
import { RequestsModule } from './requests/requests.module.js';
import type { Settings } from './settings/settings.js';
import { LongPolls } from './watches/long-polls.js';

/** How long the last HTTP replies may take to leave. */
const LINGER_MS = 1000;

export interface Broker {
  /** Where this machine reaches it. */
  readonly httpUrl: string;
  /** Takes no more requests, answers those in progress, and lets go of everything. Safe to repeat. */
  close(): Promise<void>;
}

@Module({})
class BrokerModule {}

/** Resolves once both gateways serve. Throws if Postgres or NATS cannot be used; later outages are waited out. */
export async function startBroker(settings: Settings, overrides: Overrides = {}): Promise<Broker> {
  const root: DynamicModule = {
    module: BrokerModule,
    imports: [CqrsModule.forRoot(), CoreModule.with(settings, overrides), RequestsModule.forTable(), ...features],
  };
  const app = await NestFactory.create<NestFastifyApplication>(root, httpServer(settings), {
    logger: false,
    abortOnError: false,
    bodyParser: false,
  });
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= shutDown(app, settings.shutdownGraceMs));
  try {
    await openLedger(app.get(Ledger), settings);
    await app.get(NatsLink).open();
    await app.listen(settings.httpPort, settings.httpHost);
    await app.get(NatsGateway).listen();
  } catch (error) {
    await close();
    throw error;
  }
  const httpUrl = ownUrl(settings, app.getHttpAdapter().getInstance().addresses()[0]!.port);
  app.get<Log>(LOG).info({ httpUrl, natsUrl: settings.natsUrl, position: app.get(Ledger).peek().position }, 'serving');
  return { httpUrl, close };
}

async function openLedger(ledger: Ledger, { databaseUrl }: Settings): Promise<void> {
  try {
    await ledger.start();
  } catch (error) {
    if (error instanceof IncompatibleLedgerError) throw error;
    const { host, pathname } = new URL(databaseUrl);
    throw new Error(`cannot use the database at ${host}${pathname}: ${causeOf(error)}`, { cause: error });
  }
}

async function drain(app: NestFastifyApplication): Promise<void> {
  // First, so that a watcher that is sent away asks another replica.
  await app.get(NatsGateway).stopListening();
  app.getHttpServer().close();
  app.get(LongPolls).end();
  await app.get(Dispatcher).idle();
  // The gateways send their last replies.
  await nextTurn();
  // Node waits for a connection that has never sent a request, such as one that a browser opens in advance.
  const linger = setTimeout(() => app.getHttpServer().closeAllConnections(), LINGER_MS);
  await Promise.all([app.get(NatsLink).flush(), app.close()]).finally(() => clearTimeout(linger));
  await app.get(Ledger).close();
}

async function shutDown(app: NestFastifyApplication, graceMs: number): Promise<void> {
  const log = app.get<Log>(LOG);
  app.get(ProbesController).draining = true;
  const timer = new AbortController();
  const late = after(graceMs, true, { signal: timer.signal }).catch(() => false);
  const drained = drain(app).catch((err: unknown) => log.error({ err }, 'the shutdown failed'));
  if (await Promise.race([drained, late]))
    log.warn('gave up on the requests in progress; their callers can repeat them');
  timer.abort();
  app.getHttpServer().closeAllConnections();
  await app.get(NatsLink).close();
  log.info('stopped');
}
