import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';

export function randomSecret(): string {
  return randomBytes(24).toString('hex');
}

/** The secret in `file`, which is created atomically on first use. */
export function ensureSecret(file: string, make: () => string = randomSecret): string {
  if (!existsSync(file)) {
    writeFileSync(`${file}.new`, make(), { mode: 0o600, flush: true });
    renameSync(`${file}.new`, file);
  }
  return readFileSync(file, 'utf8');
}
