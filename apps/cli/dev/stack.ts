import { join } from 'node:path';
import { createAdmin, createKeys, migrate, natsServerConfig, readSettings, startBroker } from '#broker';
import { type Client, connect } from '#client';
import { type Nats, type Postgres, rememberedPort, type Server, startNats, startPostgres } from '#devstack';
import type { ConfigFile } from '../config/client-config.js';
import { devFiles } from '../config/dev-data-dir.js';
import { messageOf } from '../errors.js';
import { note } from '../output/progress.js';
import { type Addresses, keptConfig } from './credentials.js';
import { openLog } from './files.js';
import { type Teardown, together } from './teardown.js';

export interface Core {
  dir: string;
  admin: Client;
  adminConfig: ConfigFile;
  /** For principals other than the admin, who alone gets the database's. */
  addresses: Addresses;
}

/** Of the broker's settings, those that cannot point it at somebody's real servers. */
const TUNING = /^HOSTLEDGER_(LOG_LEVEL|RESOLVE_EVERY|TENANT_RATE|\w+_LIMIT)$/;
const CHECK_EVERY_MS = 1000;

/** Starts the server again if it ends by itself. */
function keepUp(name: string, server: Server, teardown: Teardown): void {
  let isStarting = false;
  const timer = setInterval(() => {
    if (server.pid !== undefined || isStarting) return;
    isStarting = true;
    note(`${name} has ended; starting it again`);
    server.start().then(
      () => (isStarting = false),
      (error: unknown) => note(`${messageOf(error)}\nStop this command, and run it again.`),
    );
  }, CHECK_EVERY_MS);
  teardown.add(() => {
    clearInterval(timer);
    return server.stop();
  });
}

async function postgresIn(dir: string, teardown: Teardown): Promise<Postgres> {
  const postgres = await startPostgres({ dir: join(dir, 'postgres'), onProgress: note });
  keepUp('Postgres', postgres, teardown);
  return postgres;
}

async function natsIn(dir: string, keysDir: string, teardown: Teardown): Promise<Nats> {
  await createKeys(keysDir);
  const nats = await startNats({ dir: join(dir, 'nats'), config: natsServerConfig(keysDir), onProgress: note });
  keepUp('NATS', nats, teardown);
  return nats;
}

/** Postgres, NATS, a broker in this process, and the admin. */
export async function startCore(dir: string, teardown: Teardown): Promise<Core> {
  const keysDir = join(dir, 'keys');
  const [postgres, nats] = await together([postgresIn(dir, teardown), natsIn(dir, keysDir, teardown)]);
  const databaseUrl = await postgres.createDatabase('hostledger');
  await migrate({ url: databaseUrl });

  const settings = readSettings({
    // Whoever tries it out is the only tenant, and may want to see how fast it is.
    HOSTLEDGER_TENANT_RATE: '50000',
    HOSTLEDGER_TENANT_REQUEST_LIMIT: '2048',
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => TUNING.test(name))),
    HOSTLEDGER_DATABASE_URL: databaseUrl,
    HOSTLEDGER_NATS_URL: nats.url,
    HOSTLEDGER_KEYS_DIR: keysDir,
    HOSTLEDGER_HTTP_PORT: String(await rememberedPort(dir, 'http')),
  });
  const broker = await startBroker(settings, { logStream: openLog(join(dir, 'broker.log')) });
  teardown.add(() => broker.close());

  const addresses = { natsUrl: nats.url, httpUrl: broker.httpUrl };
  const adminConfig = await keptConfig(join(dir, devFiles.admin), { ...addresses, databaseUrl }, 'admin', (name) =>
    createAdmin(settings, { name }),
  );
  const admin = await connect(adminConfig);
  teardown.add(() => admin.close());

  // Only as it was born: what the user has made of it since stays.
  const pool = await admin.pools.get({ name: 'default' });
  if (pool.version === 1) await admin.pools.apply({ name: pool.name, cleaning: 'none', ifVersion: pool.version });
  return { dir, admin, adminConfig, addresses };
}
