import { readFileSync } from 'node:fs';
import { Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import type { Schema } from './schema.js';

export interface Database {
  url: string;
  /** PEM certificates. With them TLS is required, and the server is verified against them. */
  ca?: string;
}

export const types = new pg.TypeOverrides();
const parseTime: (text: string) => Date = pg.types.getTypeParser(pg.types.builtins.TIMESTAMPTZ);
types.setTypeParser(pg.types.builtins.INT8, Number);
/** The events of a batch share their time. */
let lastTime = { text: '', parsed: '' };
types.setTypeParser(pg.types.builtins.TIMESTAMPTZ, (text: string) => {
  if (text !== lastTime.text) lastTime = { text, parsed: parseTime(text).toISOString() };
  return lastTime.parsed;
});

/** pg lets a URL's TLS parameters replace the `ssl` option, which would drop the certificates without a word. */
function verifiedBy(url: string, ca: string): pg.ClientConfig {
  const parsed = new URL(url);
  const [cert, key] = ['sslcert', 'sslkey'].map((name) => {
    const file = parsed.searchParams.get(name);
    return file ? readFileSync(file, 'utf8') : undefined;
  });
  const sslnegotiation = parsed.searchParams.get('sslnegotiation') === 'direct' ? 'direct' : undefined;
  for (const name of [...parsed.searchParams.keys()]) if (name.startsWith('ssl')) parsed.searchParams.delete(name);
  return { connectionString: parsed.href, ssl: { ca, cert, key }, sslnegotiation };
}

export const clientConfig = ({ url, ca }: Database): pg.ClientConfig => ({
  ...(ca ? verifiedBy(url, ca) : { connectionString: url }),
  application_name: 'hostledger',
  connectionTimeoutMillis: 5000,
  keepAlive: true,
  keepAliveInitialDelayMillis: 5000,
  types,
});

/** A pool in which `bigint` is a number and `timestamptz` is RFC 3339 text. Close it with `destroy`. */
export function openDatabase(database: Database, settings: pg.PoolConfig = {}): Kysely<Schema> {
  const pool = new pg.Pool({ ...clientConfig(database), max: 4, ...settings });
  // The query that meets a broken connection reports it; unheard, these events would end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return new Kysely<Schema>({ dialect: new PostgresDialect({ pool }) });
}
