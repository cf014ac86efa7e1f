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
export interface Account {
  tokens: number;
  filledAt: number;
  requests: number;
  watches: number;
}

/** Parsing takes time, so a large request counts as many. */
const BYTES_PER_REQUEST = 4096;

const overloaded = (limit: string, why: string): HostledgerError =>
  new HostledgerError('Overloaded', `${why}; send the request again shortly, under the same requestId`, { limit });

/** Refuses at once what is past a rate or a bound. Each replica counts for itself. */
@Injectable()
export class Admission {
  readonly inProgress: Record<Load, number> = { commands: 0, queries: 0, watches: 0 };
  readonly #limits: Record<Load, number>;
  readonly #accounts = new Map<string, Account>();

  constructor(@InjectSettings() private readonly settings: Settings) {
    this.#limits = { commands: settings.queueLimit, queries: settings.queryLimit, watches: settings.watchLimit };
  }

  /** Staff and agents are not `metered`: only the bounds on watches and on all callers hold for them. */
  enter(key: string, metered: boolean, load: Load, bytes: number): Account {
    const { tenantRequestLimit, callerWatchLimit } = this.settings;
    const account = this.#accountOf(key);
    if (load === 'watches' && account.watches >= callerWatchLimit) {
      throw overloaded('callerWatches', `you have ${callerWatchLimit} watches open, which is the limit`);
    }
    if (metered && load !== 'watches' && account.requests >= tenantRequestLimit) {
      throw overloaded(
        'tenantRequests',
        `your tenant has ${tenantRequestLimit} requests in progress, which is its limit`,
      );
    }
    if (this.inProgress[load] >= this.#limits[load])
      throw overloaded(load, `the broker has too many ${load} in progress`);
    if (metered) this.#spend(account, 1 + Math.floor(bytes / BYTES_PER_REQUEST));
    this.#count(account, load, 1);
    return account;
  }

  leave(account: Account, load: Load): void {
    this.#count(account, load, -1);
  }

  #count(account: Account, load: Load, step: number): void {
    this.inProgress[load] += step;
    if (load === 'watches') account.watches += step;
    else account.requests += step;
  }

  /** It may run into debt, so that no request is too large for any rate. */
  #spend(account: Account, cost: number): void {
    const rate = this.settings.tenantRate;
    const now = performance.now();
    account.tokens = Math.min(rate, account.tokens + ((now - account.filledAt) * rate) / 1000);
    account.filledAt = now;
    if (account.tokens < 1) throw overloaded('tenantRate', `your tenant may send ${rate} requests a second`);
    account.tokens -= cost;
  }

  /** Keys come from credentials, so there are no more accounts than an admin has made. */
  #accountOf(key: string): Account {
    let account = this.#accounts.get(key);
    if (!account) {
      account = { tokens: this.settings.tenantRate, filledAt: performance.now(), requests: 0, watches: 0 };
      this.#accounts.set(key, account);
    }
    return account;
  }
}
