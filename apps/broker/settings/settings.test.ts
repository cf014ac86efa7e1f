import { generateKeyPairSync } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { tempDirs } from '../../../libs/devstack/testing/index.js';
import { createKeys } from '../keys/keys.js';
import { readSettings } from './settings.js';

const dir = tempDirs()();
beforeAll(() => createKeys(dir));

const required = {
  HOSTLEDGER_DATABASE_URL: 'postgres://broker:hunter2@db.example.com/hostledger',
  HOSTLEDGER_NATS_URL: 'nats://a.example.com/, tls://b.example.com',
  HOSTLEDGER_KEYS_DIR: dir,
};

function file(name: string, content: string | Buffer) {
  writeFileSync(join(dir, name), content);
  return join(dir, name);
}

function mistakesOf(env: Record<string, string>) {
  try {
    readSettings({ ...required, ...env });
    return [];
  } catch (error) {
    return String(error).split('\n  ').slice(1);
  }
}

it('trims each variable, and takes the default of an empty one', () => {
  const env = { ...required, HOSTLEDGER_HTTP_PORT: ' ', HOSTLEDGER_SHUTDOWN_GRACE: '1m30s\n' };
  expect(readSettings(env)).toMatchObject({
    natsUrl: 'nats://a.example.com,tls://b.example.com',
    httpPort: 8080,
    httpCert: undefined,
    shutdownGraceMs: 90_000,
    resolveEveryMs: 900_000,
    logLevel: 'info',
  });
});

it.each([
  ['DATABASE_URL', '', 'is required. The Postgres database, as `postgres://USER:PASSWORD@HOST/NAME`'],
  ['DATABASE_URL', 'mysql://a:hunter2@db', 'must be a URL that starts with postgres:// or postgresql://'],
  ['NATS_URL', 'nats://a,b,c', 'must be a URL that starts with nats:// or tls://'],
  ['NATS_URL', 'nats://a:hunter2@b', 'must hold no user or password'],
  ['NATS_URL', 'nats://', 'must name a host'],
  ['KEYS_DIR', join(dir, 'none'), `${join(dir, 'none/account.jwt')} is missing; hostledger init makes it`],
  ['NATS_CA_FILE', '-----BEGIN hunter2', 'must name a file, not hold its content'],
  ['NATS_CA_FILE', join(dir, 'signing.nk'), `${join(dir, 'signing.nk')} holds no PEM certificate`],
  ['HTTP_PORT', '65536', 'must be a whole number from 0 to 65535'],
  ['TENANT_RATE', '1e3', 'must be a whole number from 1 to 10000000'],
  ['SHUTDOWN_GRACE', '20', 'must be a duration of at most 7d, such as 30s or 15m'],
  ['RESOLVE_EVERY', '8d', 'must be a duration of at most 7d, such as 30s or 15m'],
  ['LOG_LEVEL', 'loud', 'must be one of debug, info, warn, error, silent'],
  ['HTTP_CERT', 'tls.crt', 'is not a setting; HOSTLEDGER_HTTP_CERT_FILE is'],
  ['NATS_AC_FILE', 'ca.crt', 'is not a setting; HOSTLEDGER_NATS_CA_FILE is'],
])('refuses HOSTLEDGER_%s: case %#', (name, text, message) => {
  expect(mistakesOf({ [`HOSTLEDGER_${name}`]: text })).toEqual([`HOSTLEDGER_${name}: ${message}`]);
});

it('refuses a key whose certificate is blank, beside any other mistake', () => {
  const key = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });
  const env = {
    HOSTLEDGER_HTTP_KEY_FILE: file('tls.key', key),
    HOSTLEDGER_HTTP_CERT_FILE: ' ',
    HOSTLEDGER_HTTP_PORT: 'x',
  };
  expect(mistakesOf(env)).toEqual([
    'HOSTLEDGER_HTTP_PORT: must be a whole number from 0 to 65535',
    'HOSTLEDGER_HTTP_CERT_FILE: is required with HOSTLEDGER_HTTP_KEY_FILE',
  ]);
});

it.each([
  ['utf8', ''],
  ['utf8', '\uFEFF'],
  ['utf16le', '\uFEFF'],
] as const)('reads a checkpoint file in %s: case %#', (encoding, mark) => {
  const head = { position: 7, hash: 'a'.repeat(64) };
  const signed = { time: '2026-03-01T00:00:00Z', publicKey: `${'A'.repeat(43)}=`, signature: `${'A'.repeat(86)}==` };
  const path = file('checkpoints', Buffer.from(mark + JSON.stringify({ ...head, ...signed }), encoding));
  expect(readSettings({ ...required, HOSTLEDGER_CHECKPOINT_FILE: path }).checkpoint).toEqual(head);
});
