import { lookup } from 'node:dns/promises';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import type { Resolved } from '#contracts';
import { InjectOverrides, type Overrides } from '../core/overrides.js';

/** Shorter than the SDK's timeout for its first attempt. */
const LOOKUP_MS = 3000;
const CONCURRENCY = 16;

/** Unlike a plain DNS query, this follows /etc/hosts and the search domains, as the programs that drive a BMC do. */
const askSystem = async (name: string): Promise<string[]> =>
  (await lookup(name, { all: true })).map(({ address }) => address);

/** Resolves the host names of BMCs. Check the caller first: only one who may describe hosts may cause a lookup. */
@Injectable()
export class BmcNames {
  constructor(@InjectOverrides() private readonly overrides: Overrides) {}

  /** A name that does not resolve in time is left out. */
  async resolve(names: Iterable<string>): Promise<Resolved> {
    const answers = await pLimit(CONCURRENCY).map(new Set(names), async (name): Promise<[string, string[]]> => {
      const addresses = await this.#addressesOf(name);
      return [name, [...new Set(addresses)].sort()];
    });
    return Object.fromEntries(answers.filter(([, addresses]) => addresses.length > 0));
  }

  #addressesOf(name: string): Promise<string[]> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, LOOKUP_MS, []);
      (this.overrides.resolve ?? askSystem)(name)
        .finally(() => clearTimeout(timer))
        .then(resolve, () => resolve([]));
    });
  }
}
