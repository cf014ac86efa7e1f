import { existsSync } from 'node:fs';
import { connect, HostledgerError } from '#client';
import { type ConfigFile, readConfig } from '../config/client-config.js';
import { toJson } from '../output/formats.js';
import { replaceFile } from './files.js';

/** These can change from one start to the next, when a port is taken. */
export type Addresses = Pick<ConfigFile, 'natsUrl' | 'httpUrl' | 'databaseUrl'>;

const hasCode = (error: unknown, code: string): boolean => error instanceof HostledgerError && error.code === code;

async function isLive(config: ConfigFile): Promise<boolean> {
  try {
    const client = await connect(config);
    await client.principals.self().finally(() => client.close());
    return true;
  } catch (error) {
    if (hasCode(error, 'Unauthenticated')) return false;
    throw error;
  }
}

/**
 * Loads a client config and updates its addresses. A lost or revoked one is replaced by a new principal: NAME-2, and so
 * on.
 */
export async function ensureConfig(
  path: string,
  addresses: Addresses,
  name: string,
  create: (name: string) => Promise<ConfigFile>,
): Promise<ConfigFile> {
  const keep = (config: ConfigFile): ConfigFile => {
    const { principal, natsCreds, token } = config;
    const current = { principal, ...addresses, token, natsCreds };
    replaceFile(path, toJson(current));
    return current;
  };
  const kept = existsSync(path) && readConfig(path);
  if (kept && (await isLive({ ...kept, ...addresses }))) return keep(kept);
  for (let number = 1; ; number++) {
    try {
      return keep(await create(number === 1 ? name : `${name}-${number}`));
    } catch (error) {
      if (!hasCode(error, 'Conflict')) throw error;
    }
  }
}
