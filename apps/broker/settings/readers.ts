import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Duration, durationMs, type Head } from '#contracts';
import { parseCheckpoints } from '#ledger';

/** Turns a variable's text into a value, or throws what is wrong. No message repeats text that could be secret. */
export type Reader<T> = (text: string) => T;

export const integer =
  (min: number, max: number): Reader<number> =>
  (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new Error(`must be a whole number from ${min} to ${max}`);
  };

export const oneOf =
  <const T extends string>(...choices: T[]): Reader<T> =>
  (text) => {
    const choice = choices.find((one) => one === text);
    if (choice === undefined) throw new Error(`must be one of ${choices.join(', ')}`);
    return choice;
  };

/** In milliseconds, and short enough for a timer. */
export const duration: Reader<number> = (text) => {
  if (Duration.safeParse(text).success && durationMs(text) <= durationMs('7d')) return durationMs(text);
  throw new Error('must be a duration of at most 7d, such as 30s or 15m');
};

export const url =
  (...schemes: string[]): Reader<string> =>
  (text) => {
    if (URL.canParse(text) && schemes.some((scheme) => text.startsWith(`${scheme}://`))) return text;
    throw new Error(`must be a URL that starts with ${schemes.map((scheme) => `${scheme}://`).join(' or ')}`);
  };

/** These are handed to every client. */
const publicUrl = (text: string, ...schemes: string[]): string => {
  const { username, password, hostname } = new URL(url(...schemes)(text));
  if (username || password) throw new Error('must hold no user or password');
  if (!hostname) throw new Error('must name a host');
  return text.replace(/\/+$/, '');
};

export const httpUrl: Reader<string> = (text) => publicUrl(text, 'http', 'https');

export const natsUrls: Reader<string> = (text) =>
  text
    .split(',')
    .map((one) => publicUrl(one.trim(), 'nats', 'tls'))
    .join(',');

/** The newest of a file's checkpoints. No signature is checked: the file is the operator's own, and can only stop the ledger. */
export const checkpointFile: Reader<Head> = (file) => {
  const bytes = readFileSync(file);
  const all = parseCheckpoints(bytes.toString(bytes[0] === 0xff ? 'utf16le' : 'utf8'), file);
  const { position, hash } = all.reduce((a, b) => (Date.parse(b.time) >= Date.parse(a.time) ? b : a));
  return { position, hash };
};

const pemFile =
  (what: string, check: (pem: string) => unknown): Reader<string> =>
  (file) => {
    if (file.includes('-----BEGIN')) throw new Error('must name a file, not hold its content');
    const pem = readFileSync(file, 'utf8');
    try {
      check(pem);
    } catch {
      throw new Error(`${file} holds no PEM ${what}`);
    }
    if (what === 'certificate' && pem.includes('PRIVATE KEY')) throw new Error(`${file} must hold no private key`);
    return pem;
  };

export const certificateFile = pemFile('certificate', (pem) => new X509Certificate(pem));
export const privateKeyFile = pemFile('private key', createPrivateKey);
