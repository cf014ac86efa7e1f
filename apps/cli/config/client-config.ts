import type { ClientConfig } from '#contracts';
import { readText } from '../input/files.js';
import { runningDevConfig } from './dev-data-dir.js';

export type ConfigFile = Partial<ClientConfig> & { databaseUrl?: string };

export interface DatabaseAccess {
  url: string;
  ca?: string;
}

const FIELDS = ['principal', 'natsUrl', 'natsCreds', 'httpUrl', 'token', 'ca', 'databaseUrl'] as const;

const configPath = (flag: string | undefined): string | undefined =>
  flag ?? (process.env.HOSTLEDGER_CONFIG || runningDevConfig(process.cwd()));

/** `--config`, then HOSTLEDGER_CONFIG, then a running dev of this folder. */
export function findConfig(flag: string | undefined): ConfigFile {
  const path = configPath(flag);
  if (path !== undefined) return readConfig(path);
  throw new Error(
    'there is no client config. Name one with --config or HOSTLEDGER_CONFIG, or run `hostledger dev` in this folder',
  );
}

/** A config named on the command line, then HOSTLEDGER_DATABASE_URL, then the config that any command would use. */
export function findDatabase(flag: string | undefined): DatabaseAccess {
  const { HOSTLEDGER_DATABASE_URL: fromEnv, HOSTLEDGER_DATABASE_CA_FILE: caFile } = process.env;
  const path = flag === undefined && fromEnv ? undefined : configPath(flag);
  const fromConfig = path === undefined ? undefined : readConfig(path).databaseUrl;
  if (fromConfig) return { url: fromConfig };
  if (!fromEnv) {
    throw new Error(
      'this command works on the database itself: set HOSTLEDGER_DATABASE_URL to postgres://USER@HOST/NAME',
    );
  }
  return { url: fromEnv, ca: caFile ? readText(caFile, 'HOSTLEDGER_DATABASE_CA_FILE') : undefined };
}

export function readConfig(path: string): ConfigFile {
  const text = readText(path, 'the client config');
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    // The parser's own message could quote a secret.
    throw new Error(`${path} is not JSON. \`hostledger principal create\` makes a client config`);
  }
  const fields: Record<string, unknown> = typeof value === 'object' ? { ...value } : {};
  const config: ConfigFile = {};
  for (const field of FIELDS) {
    const given = fields[field] ?? undefined;
    if (given !== undefined && typeof given !== 'string') throw new Error(`${field} in ${path} must be text`);
    config[field] = given;
  }
  if (config.natsUrl || config.httpUrl || config.databaseUrl) return config;
  throw new Error(`${path} is not a client config: it has neither natsUrl nor httpUrl`);
}
