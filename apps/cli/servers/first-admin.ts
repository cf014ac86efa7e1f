import { createAdmin, databaseOf, type Settings } from '#broker';
import { IncompatibleLedgerError, Ledger, migrate } from '#ledger';
import { saveConfig } from '../tenancy/config-file.js';
import { databaseError } from './database-error.js';
import type { InitFlags } from './init.js';

const silent = { info: () => undefined, warn: () => undefined, error: () => undefined };

async function hasAdmin(settings: Settings): Promise<boolean> {
  const ledger = new Ledger({ database: databaseOf(settings), log: silent });
  try {
    await ledger.start();
    return [...ledger.peek().principals.all()].some(({ role }) => role === 'admin');
  } catch (error) {
    // An older schema is left to `migrate`, so that nothing is upgraded by surprise.
    if (!(error instanceof IncompatibleLedgerError && error.message.includes('no ledger'))) throw error;
    await migrate(databaseOf(settings));
    return false;
  } finally {
    await ledger.close();
  }
}

/** Idempotent, so a container can run it at every start. Returns a message that says what it did. */
export async function ensureAdmin(settings: Settings, { admin: name, replace, save }: InitFlags): Promise<string> {
  const exists = await hasAdmin(settings).catch((error: unknown) => {
    throw databaseError(settings.databaseUrl, error);
  });
  if (exists && name === undefined)
    return 'The ledger has an admin already. If its config is lost, see --admin and --replace.';
  await saveConfig(save, (keep) => createAdmin(settings, { name, replaces: replace, keep }));
  return `The config of ${name ?? 'admin'} is in ${save}${replace ? `, and ${replace} is revoked` : ''}. Keep it safe.`;
}
