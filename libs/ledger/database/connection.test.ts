import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { expect, it } from 'vitest';
import { clientConfig } from './connection.js';

it('keeps the authority, whatever the URL says of TLS', () => {
  const file = fileURLToPath(import.meta.url);
  const query = new URLSearchParams({ sslmode: 'no-verify', sslcert: file, sslkey: file, sslnegotiation: 'direct' });
  const { ssl } = new pg.Client(clientConfig({ url: `postgres://db.example.com/x?${query}`, ca: 'PEM' }));
  expect(ssl).toEqual({ ca: 'PEM', cert: readFileSync(file, 'utf8') });
});
