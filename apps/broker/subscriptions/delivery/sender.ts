import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Registry } from 'prom-client';
import { messageOf } from '#contracts';
import { DISABLE_RULE } from '#domain';
import { type DeliveryLock, Ledger, SYSTEM } from '#ledger';
import { AgentPresence } from '../../agents/agent-presence.js';
import { Activity } from '../../connections/activity.js';
import { Commits } from '../../connections/commits.js';
import { InjectLog, type Log } from '../../core/log.js';
import { InjectSettings, type Settings } from '../../settings/settings.js';
import { Waiter } from '../../watches/waiter.js';
import { Messages } from '../messages/messages.js';
import { Receivers } from '../receivers/receivers.js';
import type { CourierDependencies } from './courier.js';
import { Couriers } from './couriers.js';
import { deliveryMetrics } from './metrics.js';
import { Pace } from './pace.js';

/** A commit notification is for speed, and this poll for safety. */
const POLL_MS = 1000;
/** However busy the ledger is, subscriptions look at it no more often. */
const GAP_MS = 100;
const LONGEST_GRACE_MS = 3000;

/**
 * A replica asks for the delivery lock once it knows of a subscription or a stored URL. The one that has the lock sends,
 * and removes the URLs of deleted subscriptions.
 */
@Injectable()
export class Sender implements OnApplicationBootstrap, OnModuleDestroy {
  readonly #pace: Pace;
  readonly #waiter = new Waiter();
  readonly #stopped = new AbortController();
  readonly #onAttempt: CourierDependencies['onAttempt'];
  #couriers: Couriers | undefined;
  #running: Promise<void> | undefined;
  #lastFailure: string | undefined;
  /** Unknown until the database has been asked. Once true, it stays so. */
  #hasWork: boolean | undefined;

  constructor(
    private readonly ledger: Ledger,
    private readonly receivers: Receivers,
    private readonly messages: Messages,
    private readonly presence: AgentPresence,
    activity: Activity,
    commits: Commits,
    registry: Registry,
    @InjectSettings() private readonly settings: Settings,
    @InjectLog() private readonly log: Log,
  ) {
    this.#pace = new Pace(activity);
    this.#onAttempt = deliveryMetrics(registry, ledger, () => this.#couriers);
    commits.listen(({ events }) => {
      if (events > 0) this.#waiter.wake();
    });
  }

  /** Call it before a URL is stored, since the subscription can be deleted before the sender next looks. */
  expectUrl(): void {
    this.#hasWork = true;
  }

  onApplicationBootstrap(): void {
    this.#running = this.#run();
  }

  async onModuleDestroy(): Promise<void> {
    this.#stopped.abort();
    this.#waiter.wake();
    await this.#running;
  }

  async #run(): Promise<void> {
    while (await this.#pause(GAP_MS)) {
      if (!this.ledger.ready || !(await this.#findWork())) continue;
      await this.#serve().catch(async (error: unknown) => {
        const cause = messageOf(error);
        if (cause !== this.#lastFailure) this.log.warn({ cause }, 'notifications are not sent for now');
        this.#lastFailure = cause;
        await this.#pause(POLL_MS);
      });
    }
  }

  async #findWork(): Promise<boolean> {
    const [any] = this.ledger.peek().subscriptions.live();
    // A broker that stopped may have left a URL behind. After a failure, the next pass asks again.
    const found = any ? true : (this.#hasWork ?? (await this.ledger.deliveries.hasUrls().catch(() => undefined)));
    this.#hasWork ||= found;
    return this.#hasWork === true;
  }

  /** Until the broker stops, or the connection fails. Couriers then start anew from what was saved. */
  async #serve(): Promise<void> {
    const lock = await this.ledger.deliveries.openLock();
    try {
      do {
        if (!(await lock.hold())) continue;
        if (!this.#couriers) this.log.info('this replica sends the notifications');
        this.#couriers ??= new Couriers(this.#dependencies(lock), this.presence);
        await this.#couriers.reconcile();
        this.#lastFailure = undefined;
      } while (await this.#pause(GAP_MS));
    } finally {
      await this.#couriers?.stop(lock.isHeld ? Math.min(LONGEST_GRACE_MS, this.settings.shutdownGraceMs / 4) : 0);
      this.#couriers = undefined;
      lock.close();
    }
  }

  /** Waits for the next commit or poll. False once the broker stops. */
  async #pause(leastMs: number): Promise<boolean> {
    const { signal } = this.#stopped;
    await sleep(leastMs, undefined, { signal }).catch(() => {});
    if (!signal.aborted) await this.#waiter.sleep(POLL_MS);
    return !signal.aborted;
  }

  #dependencies(lock: DeliveryLock): CourierDependencies {
    const { ledger, receivers, messages, log } = this;
    return {
      ledger,
      lock,
      receivers,
      messages,
      log,
      pace: this.#pace,
      patienceMs: this.settings.webhookDisableAfterMs,
      onAttempt: this.#onAttempt,
      async disable({ id, version }, why) {
        await ledger.execute(SYSTEM, DISABLE_RULE, { id, version, ...why });
        log.warn({ subscriptionId: id, reason: why.reason }, 'a subscription was switched off');
      },
    };
  }
}
