import { createPrivateKey, X509Certificate } from 'node:crypto';
import { Inject } from '@nestjs/common';
import { type Variable, variables } from './variables.js';

export type Settings = { [K in keyof typeof variables]: ReturnType<(typeof variables)[K]['read']> };
export type Environment = Record<string, string | undefined>;

export const SETTINGS = Symbol('settings');
export const InjectSettings = (): ParameterDecorator => Inject(SETTINGS);

class SettingsError extends Error {
  override readonly name = 'SettingsError';

  constructor(readonly mistakes: string[]) {
    super(`the broker's settings have mistakes:\n${mistakes.map((mistake) => `  ${mistake}`).join('\n')}`);
  }
}

/** Reads the `HOSTLEDGER_*` variables and the files they name, or throws one error that names every mistake. */
export function readSettings(env: Environment): Settings {
  const mistakes: string[] = [];
  const read = (variable: Variable): unknown => {
    try {
      return variable.read(env[variable.name]?.trim() || undefined);
    } catch (error) {
      mistakes.push(`${variable.name}: ${error instanceof Error ? error.message : String(error)}`);
      return undefined;
    }
  };
  // Object.fromEntries forgets which value belongs to which key.
  const settings = Object.fromEntries(Object.entries(variables).map(([key, one]) => [key, read(one)])) as Settings;
  mistakes.push(...certificateMistakes(env, settings), ...misspellings(env));
  if (mistakes.length > 0) throw new SettingsError(mistakes);
  return settings;
}

export const databaseOf = ({ databaseUrl, databaseCa }: Settings): { url: string; ca?: string } => ({
  url: databaseUrl,
  ca: databaseCa,
});

function certificateMistakes(env: Environment, { httpCert, httpKey }: Settings): string[] {
  const [cert, key] = [variables.httpCert.name, variables.httpKey.name];
  if (!env[cert] !== !env[key]) return [`${env[cert] ? key : cert}: is required with ${env[cert] ? cert : key}`];
  if (!httpCert || !httpKey || new X509Certificate(httpCert).checkPrivateKey(createPrivateKey(httpKey))) return [];
  return [`${key}: is not the key of the certificate in ${cert}`];
}

/**
 * A misspelt TLS setting would turn TLS off without a word. Other unknown names pass: the command line and the agent
 * have their own, and Kubernetes adds some for a Service called hostledger.
 */
function misspellings(env: Environment): string[] {
  const known: string[] = Object.values(variables).map(({ name }) => name);
  return Object.keys(env)
    .filter((name) => name.startsWith('HOSTLEDGER_') && !known.includes(name))
    .flatMap((name) => {
      const meant = known.find((one) => one === `${name}_FILE` || one === `${name}_DIR` || oneSlipApart(one, name));
      return meant ? [`${name}: is not a setting; ${meant} is`] : [];
    });
}

/** One letter added, dropped or changed, or two swapped. */
function oneSlipApart(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const same = (skipA: number, skipB: number): boolean => a.slice(at + skipA) === b.slice(at + skipB);
  return same(1, 0) || same(0, 1) || same(1, 1) || (a[at] === b[at + 1] && a[at + 1] === b[at] && same(2, 2));
}
