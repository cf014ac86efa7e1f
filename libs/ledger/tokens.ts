import type { WithDatabase } from './database/with-database.js';

/** The hashes of HTTP tokens. One counts only once its principal is in the ledger, so it is stored first. */
export class Tokens {
  constructor(
    private readonly withDatabase: WithDatabase,
    private readonly nameOf: (principalId: string) => Promise<string | undefined>,
  ) {}

  async store(principalId: string, hash: string): Promise<void> {
    await this.withDatabase((db) =>
      db.insertInto('token_hashes').values({ principal_id: principalId, hash }).execute(),
    );
  }

  async discard(principalId: string): Promise<void> {
    await this.withDatabase((db) => db.deleteFrom('token_hashes').where('principal_id', '=', principalId).execute());
  }

  /** The principal's name, which never changes. Whether it is still live is checked with each request. */
  async principalOf(hash: string): Promise<string | undefined> {
    const row = await this.withDatabase((db) =>
      db.selectFrom('token_hashes').select('principal_id').where('hash', '=', hash).executeTakeFirst(),
    );
    return row && this.nameOf(row.principal_id);
  }
}
