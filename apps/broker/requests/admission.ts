import { Injectable } from '@nestjs/common';
import { HostledgerError, type OperationName, operationNames, operations } from '#contracts';
import { InjectSettings, type Settings } from '../settings/settings.js';

export type Load = 'commands' | 'queries' | 'watches';

const loads = new Map(
  operationNames.map((name): [OperationName, Load] => {
    const { kind, input } = operations[name];
    return [name, kind === 'command' ? 'commands' : 'waitMs' in input.shape ? 'watches' : 'queries'];
  }),
);
export const loadOf = (name: OperationName): Load => loads.get(name)!;

/** What one tenant, or one principal without a tenant, is using. */
export interface Usage {
  tokens: number;
  filledAt: number;
  requests: number;
  watches: number;
}

/** Parsing takes time, so a large request counts as many. */
const BYTES_PER_REQUEST = 4096;

const overloaded = (limit: string, why: string): HostledgerError =>
  new HostledgerError('Overloaded', `${why}; send the request again shortly, under the same requestId`, { limit });

/** Refuses at once a request that is over a rate or concurrency limit. Each replica counts for itself. */
@Injectable()
export class Admission {
  readonly inProgress: Record<Load, number> = { commands: 0, queries: 0, watches: 0 };
  readonly #limits: Record<Load, number>;
  readonly #usages = new Map<string, Usage>();

  constructor(@InjectSettings() private readonly settings: Settings) {
    this.#limits = { commands: settings.queueLimit, queries: settings.queryLimit, watches: settings.watchLimit };
  }

  /** Only the limits on watches and on all callers hold for a caller that is not `rateLimited`: staff and agents. */
  enter(key: string, rateLimited: boolean, load: Load, bytes: number): Usage {
    const { tenantRequestLimit, callerWatchLimit } = this.settings;
    const usage = this.#usageOf(key);
    if (load === 'watches' && usage.watches >= callerWatchLimit) {
      throw overloaded('callerWatches', `you have ${callerWatchLimit} watches open, which is the limit`);
    }
    if (rateLimited && load !== 'watches' && usage.requests >= tenantRequestLimit) {
      throw overloaded(
        'tenantRequests',
        `your tenant has ${tenantRequestLimit} requests in progress, which is its limit`,
      );
    }
    if (this.inProgress[load] >= this.#limits[load])
      throw overloaded(load, `the broker has too many ${load} in progress`);
    if (rateLimited) this.#spend(usage, 1 + Math.floor(bytes / BYTES_PER_REQUEST));
    this.#count(usage, load, 1);
    return usage;
  }

  leave(usage: Usage, load: Load): void {
    this.#count(usage, load, -1);
  }

  #count(usage: Usage, load: Load, step: number): void {
    this.inProgress[load] += step;
    if (load === 'watches') usage.watches += step;
    else usage.requests += step;
  }

  /** A token bucket. It may go below zero, so that a request that costs more than the whole rate can still be served. */
  #spend(usage: Usage, cost: number): void {
    const rate = this.settings.tenantRate;
    const now = performance.now();
    usage.tokens = Math.min(rate, usage.tokens + ((now - usage.filledAt) * rate) / 1000);
    usage.filledAt = now;
    if (usage.tokens < 1) throw overloaded('tenantRate', `your tenant may send ${rate} requests a second`);
    usage.tokens -= cost;
  }

  /** Keys come from credentials, so there are no more of them than an admin has made. */
  #usageOf(key: string): Usage {
    let usage = this.#usages.get(key);
    if (!usage) {
      usage = { tokens: this.settings.tenantRate, filledAt: performance.now(), requests: 0, watches: 0 };
      this.#usages.set(key, usage);
    }
    return usage;
  }
}
