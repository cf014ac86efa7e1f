import { Injectable } from '@nestjs/common';
import { HostledgerError, unauthenticated } from '#contracts';
import type { State } from '#domain';
import { type Caller, Ledger, SYSTEM } from '#ledger';
import { Commits } from '../connections/commits.js';
import { isLoginToken, LoginTokens } from './login-tokens.js';
import { isToken, tokenHash, tokenIn } from './token.js';

/** Bounds memory while Postgres is slow. A token that is turned away here is still loaded, and works at the next try. */
const MAX_WAITING = 16_384;

export type Bearer = Pick<Caller, 'principal' | 'expiresAt'>;

/** The tokens of the static principals that this replica has seen. */
class Loaded {
  readonly byHash = new Map<string, Bearer>();
  readonly principalIds = new Set<string>();
  position = 0;

  /** The names of those that it lacks, by id. */
  missingFrom(state: State): Map<string, string> {
    const missing = new Map<string, string>();
    if (state.position === this.position) return missing;
    for (const { id, name, identity } of state.principals.all())
      if (!identity && !this.principalIds.has(id)) missing.set(id, name);
    return missing;
  }
}

/**
 * Finds a token's principal. The ledger checks with each request whether that principal is revoked or expired.
 * No token is looked up by itself: an unknown one waits for one shared load of all new tokens, so made-up tokens
 * cannot crowd out a real one.
 */
@Injectable()
export class BearerTokens {
  #loaded = new Loaded();
  #waiting = 0;
  #running: Promise<unknown> = Promise.resolve();
  #next: Promise<Loaded> | undefined;

  constructor(
    private readonly ledger: Ledger,
    private readonly logins: LoginTokens,
    commits: Commits,
  ) {
    // A restore may lose a principal, whose name another can then take. Its hold concerns all, so the cache is emptied.
    commits.listen(({ concernsAll }) => {
      if (concernsAll) this.#loaded = new Loaded();
    });
  }

  async bearerOf(authorization: string | undefined): Promise<Bearer> {
    const token = tokenIn(authorization);
    if (!token) throw unauthenticated("send your client config's token, as the header Authorization: Bearer TOKEN");
    const hash = tokenHash(token);
    if (isLoginToken(token)) return this.#ofLogin(token, hash);
    const bearer = this.#loaded.byHash.get(hash) ?? (isToken(token) && (await this.#catchUp()).byHash.get(hash));
    if (!bearer) throw unauthenticated('the token is unknown; ask an admin for a new credential');
    return bearer;
  }

  async #ofLogin(token: string, hash: string): Promise<Bearer> {
    const { principalId, expiresAt } = await this.logins.verify(token, hash);
    // Another replica may have made the principal a moment ago.
    const name = this.ledger.peek().principals.get(principalId)?.name ?? (await this.#nameOf(principalId));
    if (name === undefined) throw unauthenticated('the ledger does not know this login; sign in again');
    return { principal: name, expiresAt };
  }

  async #nameOf(id: string): Promise<string | undefined> {
    return (await this.ledger.read(SYSTEM, 'principals.self', (state) => state.principals.get(id)?.name)).result;
  }

  /** Waits for a load that begins after this call. */
  async #catchUp(): Promise<Loaded> {
    const next = (this.#next ??= this.#running.then(() => {
      this.#next = undefined;
      return this.#load(this.#loaded);
    }));
    this.#running = next.catch(() => undefined);
    if (this.#waiting >= MAX_WAITING)
      throw new HostledgerError('Overloaded', 'the broker is checking too many tokens; send the request again shortly');
    this.#waiting++;
    return next.finally(() => this.#waiting--);
  }

  async #load(loaded: Loaded): Promise<Loaded> {
    const { result: names, position } = await this.ledger.read(SYSTEM, 'principals.list', (state) =>
      loaded.missingFrom(state),
    );
    for (const { principalId, hash } of await this.ledger.tokens.hashesOf([...names.keys()]))
      loaded.byHash.set(hash, { principal: names.get(principalId)! });
    for (const id of names.keys()) loaded.principalIds.add(id);
    loaded.position = position;
    // A hold began meanwhile, so what was loaded may be from a history that is lost.
    return loaded === this.#loaded ? loaded : this.#load(this.#loaded);
  }
}
