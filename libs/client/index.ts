import type { ClientConfig } from '#contracts';
import { invalid } from '#contracts/light';
import { type Client, type ClientOptions, createClient } from './client.js';

export * from './shared-exports.js';

export interface ConnectOptions extends ClientOptions {
  /** NATS unless the config has only HTTP. */
  transport?: 'nats' | 'http';
  /** Connect with the first call, so that a server that is away is retried instead of failing `connect`. */
  lazy?: boolean;
}

/** Connects with a client config, as `principals.create` returns it. Reconnects automatically. */
export async function connect(config: Partial<ClientConfig>, options: ConnectOptions = {}): Promise<Client> {
  if (!config.natsUrl && !config.httpUrl) throw invalid('', 'the client config has neither natsUrl nor httpUrl');
  const overNats = config.natsUrl && (config.natsCreds || !config.token);
  if ((options.transport ?? (overNats ? 'nats' : 'http')) === 'http') {
    const { nodeHttpTransport } = await import('./transports/node-http.js');
    return createClient(nodeHttpTransport(config), options);
  }
  const { NatsTransport } = await import('./transports/nats.js');
  const transport = new NatsTransport(config);
  if (!options.lazy) await transport.open();
  return createClient(transport, options);
}
