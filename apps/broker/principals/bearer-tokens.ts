import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { HostledgerError } from '#contracts';
import { Ledger } from '#ledger';
import { LedgerCommitted } from '../connections/ledger-committed.js';
import { bearerOf, isToken, tokenHash } from './token.js';

/** Anybody can send a token that has to be looked up in Postgres, so lookups in progress are limited. */
const MAX_LOOKUPS = 256;

const unauthenticated = (message: string): HostledgerError => new HostledgerError('Unauthenticated', message);

/** Finds a token's principal. The ledger checks with each request whether that principal is revoked or expired. */
@EventsHandler(LedgerCommitted)
export class BearerTokens implements IEventHandler<LedgerCommitted> {
  readonly #names = new Map<string, string>();
  readonly #lookups = new Map<string, Promise<string | undefined>>();

  constructor(private readonly ledger: Ledger) {}

  /** A restore may lose a principal, whose name another can then take. Its hold concerns all, so the cache is emptied. */
  handle({ committed }: LedgerCommitted): void {
    if (committed.concernsAll) this.#names.clear();
  }

  async principalOf(authorization: string | undefined): Promise<string> {
    const token = bearerOf(authorization);
    if (!token) throw unauthenticated("send your client config's token, as the header Authorization: Bearer TOKEN");
    const hash = tokenHash(token);
    const name = this.#names.get(hash) ?? (isToken(token) ? await this.#lookUp(hash) : undefined);
    if (name === undefined) throw unauthenticated('the token is unknown; ask an admin for a new credential');
    this.#names.set(hash, name);
    return name;
  }

  #lookUp(hash: string): Promise<string | undefined> {
    let lookup = this.#lookups.get(hash);
    if (lookup) return lookup;
    if (this.#lookups.size >= MAX_LOOKUPS) {
      throw new HostledgerError('Overloaded', 'the broker is checking too many tokens; send the request again shortly');
    }
    lookup = this.ledger.tokens.principalOf(hash).finally(() => this.#lookups.delete(hash));
    this.#lookups.set(hash, lookup);
    return lookup;
  }
}
