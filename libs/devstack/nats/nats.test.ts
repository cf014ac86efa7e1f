import { connect, type ConnectionOptions } from 'nats';
import { expect, it, onTestFinished } from 'vitest';
import { startNats, startNatsCluster } from '../index.js';
import { makeCertificate, tempDirs } from '../testing/index.js';

const tempDir = tempDirs();
const config = 'authorization { token: sesame }';

async function client(servers: string, options: ConnectionOptions = {}) {
  const connection = await connect({ servers, token: 'sesame', reconnect: false, ...options });
  onTestFinished(() => connection.close());
  return connection;
}

it('applies the configuration and TLS, and comes back on its port', async () => {
  const tls = makeCertificate(tempDir());
  const nats = await startNats({ dir: tempDir(), config, tls });
  onTestFinished(nats.stop);
  const trusting = { tls: { caFile: tls.caFile } };
  await expect(client(nats.url, { ...trusting, token: 'wrong' })).rejects.toThrow(/authorization/i);
  const { url } = nats;
  await nats.crash();
  expect(nats.pid).toBeUndefined();
  await nats.start();
  expect((await client(url, trusting)).info?.tls_required).toBe(true);
});

it('tells of a death that nobody asked for', async () => {
  const nats = await startNats({ dir: tempDir(), config });
  onTestFinished(nats.stop);
  await nats.stop();
  await nats.start();
  process.kill(nats.pid!, 'SIGKILL');
  expect(await nats.died).toEqual({ code: null, signal: 'SIGKILL' });
});

it('explains a bad configuration or a port in use, and frees the directory', async () => {
  const dir = tempDir();
  await expect(startNats({ dir, config: 'nonsense: 1' })).rejects.toThrow('unknown field "nonsense"');
  const nats = await startNats({ dir, config });
  onTestFinished(nats.stop);
  await expect(startNats({ dir: tempDir(), port: nats.port })).rejects.toThrow('address already in use');
});

it('carries messages across a cluster, also from a node that has crashed', async () => {
  const cluster = await startNatsCluster({ dir: tempDir(), size: 3, config });
  onTestFinished(cluster.stop);
  (await client(cluster.urls[0]!)).subscribe('ping', { callback: (_, message) => void message.respond('pong') });
  await cluster.nodes[2]!.crash();
  await cluster.nodes[2]!.start();
  for (const url of cluster.urls) {
    const asker = await client(url);
    await expect.poll(async () => (await asker.request('ping')).string()).toBe('pong');
  }
});
