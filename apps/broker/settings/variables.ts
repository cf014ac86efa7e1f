import { loadKeys } from '../keys/keys.js';
import {
  certificateFile,
  checkpointFile,
  duration,
  httpUrl,
  integer,
  natsUrls,
  oneOf,
  privateKeyFile,
  type Reader,
  url,
} from './readers.js';

export interface Variable<T = unknown> {
  name: `HOSTLEDGER_${string}`;
  meaning: string;
  /** The text that stands in when the variable is not set. */
  fallback?: string;
  required: boolean;
  read: (text: string | undefined) => T;
}

type Name = Variable['name'];

const required = <T>(name: Name, read: Reader<T>, meaning: string): Variable<T> => ({
  name,
  meaning,
  required: true,
  read: (text) => {
    if (text === undefined) throw new Error(`is required. ${meaning}`);
    return read(text);
  },
});

const optional = <T>(name: Name, read: Reader<T>, meaning: string): Variable<T | undefined> => ({
  name,
  meaning,
  required: false,
  read: (text) => (text === undefined ? undefined : read(text)),
});

const preset = <T>(name: Name, fallback: string, read: Reader<T>, meaning: string): Variable<T> => ({
  name,
  meaning,
  fallback,
  required: false,
  read: (text) => read(text ?? fallback),
});

const bound = integer(1, 10_000_000);

/** Every setting of the broker. `docs/settings.md` is made from this table. */
export const variables = {
  databaseUrl: required(
    'HOSTLEDGER_DATABASE_URL',
    url('postgres', 'postgresql'),
    'The Postgres database, as `postgres://USER:PASSWORD@HOST/NAME`',
  ),
  databaseCa: optional(
    'HOSTLEDGER_DATABASE_CA_FILE',
    certificateFile,
    'Requires TLS to Postgres, and verifies the server against these PEM certificates',
  ),
  natsUrl: required(
    'HOSTLEDGER_NATS_URL',
    natsUrls,
    'The NATS servers, separated by commas, as `nats://HOST:PORT`, or `tls://HOST:PORT` to require TLS',
  ),
  natsCa: optional(
    'HOSTLEDGER_NATS_CA_FILE',
    certificateFile,
    'Requires TLS to NATS, and verifies the servers against these PEM certificates',
  ),
  keys: required('HOSTLEDGER_KEYS_DIR', loadKeys, 'The folder of keys that `hostledger init` made'),
  checkpoint: optional(
    'HOSTLEDGER_CHECKPOINT_FILE',
    checkpointFile,
    'Checkpoints that you have kept. A ledger that lacks the newest when the broker starts is put on hold',
  ),

  httpHost: preset('HOSTLEDGER_HTTP_HOST', '127.0.0.1', String, 'The address to listen on; `0.0.0.0` or `::` for all'),
  httpPort: preset('HOSTLEDGER_HTTP_PORT', '8080', integer(0, 65_535), 'The port to listen on; 0 takes a free one'),
  httpCert: optional('HOSTLEDGER_HTTP_CERT_FILE', certificateFile, 'Serves HTTPS, with this PEM certificate chain'),
  httpKey: optional('HOSTLEDGER_HTTP_KEY_FILE', privateKeyFile, "That certificate's PEM private key"),
  metricsToken: optional('HOSTLEDGER_METRICS_TOKEN', String, 'If set, `/metrics` asks for it as a bearer token'),

  publicNatsUrl: optional(
    'HOSTLEDGER_PUBLIC_NATS_URL',
    natsUrls,
    "`natsUrl` in new client configs, if it differs from the broker's own",
  ),
  publicHttpUrl: optional(
    'HOSTLEDGER_PUBLIC_HTTP_URL',
    httpUrl,
    '`httpUrl` in new client configs, if it differs from the address that the broker listens on',
  ),
  publicCa: optional(
    'HOSTLEDGER_PUBLIC_CA_FILE',
    certificateFile,
    '`ca` in new client configs: the PEM certificates that clients trust for NATS and HTTPS',
  ),

  tenantRate: preset(
    'HOSTLEDGER_TENANT_RATE',
    '2000',
    bound,
    'Requests a second for one tenant, over all its principals; as many may come in one burst. Each full 4 KiB of a body counts as one more',
  ),
  tenantRequestLimit: preset(
    'HOSTLEDGER_TENANT_REQUEST_LIMIT',
    '512',
    bound,
    'Requests that one tenant may have in progress, watches aside',
  ),
  callerWatchLimit: preset(
    'HOSTLEDGER_CALLER_WATCH_LIMIT',
    '128',
    bound,
    'Open watches of one tenant, or of one principal of another role',
  ),
  watchLimit: preset('HOSTLEDGER_WATCH_LIMIT', '8192', bound, 'Open watches of all callers'),
  queryLimit: preset('HOSTLEDGER_QUERY_LIMIT', '4096', bound, 'Queries in progress, of all callers'),
  queueLimit: preset('HOSTLEDGER_QUEUE_LIMIT', '8192', bound, 'Commands in progress, of all callers'),

  resolveEveryMs: preset(
    'HOSTLEDGER_RESOLVE_EVERY',
    '15m',
    duration,
    'How often the host names of BMCs are resolved again',
  ),
  shutdownGraceMs: preset(
    'HOSTLEDGER_SHUTDOWN_GRACE',
    '20s',
    duration,
    'How long a broker that is told to stop waits for requests in progress',
  ),
  logLevel: preset(
    'HOSTLEDGER_LOG_LEVEL',
    'info',
    oneOf('debug', 'info', 'warn', 'error', 'silent'),
    '`debug` (every request), `info` (refused requests), `warn`, `error` or `silent`',
  ),
} satisfies Record<string, Variable>;
