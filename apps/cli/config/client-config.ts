import { existsSync } from 'node:fs';
import type { ClientConfig, WorkloadConfig } from '#contracts';
import { JSON_COMMENT, lineOfJsonComment } from '#text';
import { isFields } from '../input/fields.js';
import { readText } from '../input/files.js';
import { runningDevConfig } from './dev-data-dir.js';
import { isSavedLogin, readLogin, usualLoginPath } from './saved-login.js';

export type ConfigFile = Partial<ClientConfig & WorkloadConfig> & { databaseUrl?: string };

export interface DatabaseAccess {
  url: string;
  ca?: string;
}

const FIELDS = ['principal', 'natsUrl', 'natsCreds', 'httpUrl', 'token', 'ca', 'databaseUrl'] as const;

/** A dev of this folder comes before a login elsewhere, so that what is meant for it never reaches a real fleet. */
function usualPath(): string | undefined {
  const [dev, login] = [runningDevConfig(process.cwd()), usualLoginPath()];
  if (!existsSync(login)) return dev;
  return dev === undefined || readLogin(login)?.httpUrl === readConfig(dev).httpUrl ? login : dev;
}

/** `--config`, then HOSTLEDGER_CONFIG, then a running dev of this folder, then the user's login. */
export const configPath = (flag: string | undefined): string | undefined =>
  flag ?? (process.env.HOSTLEDGER_CONFIG || usualPath());

export function noConfig(): never {
  throw new Error(
    'there is no client config. Sign in with `hostledger login URL`, name a config with --config or HOSTLEDGER_CONFIG, or run `hostledger dev` in this folder',
  );
}

export const findConfig = (flag: string | undefined): ConfigFile => readConfig(configPath(flag) ?? noConfig());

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
    const line = lineOfJsonComment(text);
    if (line) throw new Error(`${path}: line ${line} has ${JSON_COMMENT}`);
    // The parser's own message could quote a secret.
    throw new Error(`${path} is not JSON. \`hostledger principal create\` makes a client config`);
  }
  if (isSavedLogin(value)) return value;
  const fields: Record<string, unknown> = typeof value === 'object' ? { ...value } : {};
  const config: ConfigFile = {};
  for (const field of FIELDS) {
    const given = fields[field] ?? undefined;
    if (given !== undefined && typeof given !== 'string') throw new Error(`${field} in ${path} must be text`);
    config[field] = given;
  }
  // The SDK checks the one, and the broker the other.
  if (fields.identityToken !== undefined)
    config.identityToken = fields.identityToken as WorkloadConfig['identityToken'];
  if (isFields(fields.login)) config.login = fields.login;
  if (config.natsUrl || config.httpUrl || config.databaseUrl) return config;
  throw new Error(`${path} is not a client config: it has neither natsUrl nor httpUrl`);
}
