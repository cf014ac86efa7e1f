import { ClientConfig, invalid, notFound, parseInput } from '#contracts';
import { Ledger, SYSTEM } from '#ledger';
import { createLog } from '../core/log.js';
import { databaseOf, type Settings } from '../settings/settings.js';
import { issuePrincipal } from './issue-principal.js';

export interface AdminOptions {
  /** `admin` unless given. A name that was ever used is refused with Conflict. */
  name?: string;
  /** A principal to revoke once the new admin exists, such as one whose credential is lost. */
  replaces?: string;
  /** Stores the config. It runs before `replaces` is revoked, so a failure here locks nobody out. */
  keep?: (config: ClientConfig) => void | Promise<void>;
}

/** Makes an admin with no credential but access to the database and the keys. No broker needs to be running. */
export async function createAdmin(settings: Settings, options: AdminOptions = {}): Promise<ClientConfig> {
  const { name = 'admin', replaces, keep } = options;
  const input = parseInput('principals.create', { name, role: 'admin' });
  if (replaces === name) throw invalid('name', `must differ from ${replaces}: a principal's name is never reused`);
  const ledger = new Ledger({ database: databaseOf(settings), log: createLog('silent') });
  try {
    await ledger.start();
    const { result: known } = await ledger.read(SYSTEM, 'principals.list', (state) =>
      state.principals.withKey(replaces ?? ''),
    );
    if (replaces !== undefined && !known) throw notFound(`there is no principal ${replaces}`);
    const config = ClientConfig.parse((await issuePrincipal(ledger, settings, SYSTEM, input)).result);
    try {
      await keep?.(config);
    } catch (error) {
      // Nobody has this admin's config, yet it would count as another admin and let the last usable one be revoked.
      // The ledger refuses this revocation if there is no other admin.
      await ledger.execute(SYSTEM, 'principals.revoke', { name, reason: 'its config was not kept' }).catch(() => {});
      throw error;
    }
    if (known) await ledger.execute(SYSTEM, 'principals.revoke', { id: known.id, reason: `replaced by ${name}` });
    return config;
  } finally {
    await ledger.close();
  }
}
