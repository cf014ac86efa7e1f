import { lookup } from 'node:dns/promises';
import { Injectable } from '@nestjs/common';
import type { Resolved } from '#contracts';
import { InjectOverrides, type Overrides } from '../core/overrides.js';

/** Under the time that the SDK gives its first try. */
const LOOKUP_MS = 3000;
const AT_ONCE = 16;

/** Unlike a plain DNS query, this follows /etc/hosts and the search domains, as the programs that drive a BMC do. */
const askSystem = async (name: string): Promise<string[]> =>
  (await lookup(name, { all: true })).map(({ address }) => address);

/** Resolves the host names of BMCs. Check the caller first: only one who may describe hosts may cause a lookup. */
@Injectable()
export class BmcNames {
  constructor(@InjectOverrides() private readonly overrides: Overrides) {}

  /** A name that does not resolve in time is left out. */
  async resolve(names: Iterable<string>): Promise<Resolved> {
    const waiting = [...new Set(names)];
    const found: [string, string[]][] = [];
    const work = async (): Promise<void> => {
      for (let name = waiting.pop(); name !== undefined; name = waiting.pop()) {
        const addresses = await this.#addressesOf(name);
        if (addresses.length > 0) found.push([name, [...new Set(addresses)].sort()]);
      }
    };
    await Promise.all(Array.from({ length: Math.min(AT_ONCE, waiting.length) }, work));
    return Object.fromEntries(found);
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
