import { once } from 'node:events';
import { type AddressInfo, connect as dial, createServer } from 'node:net';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { connect as connectAsBrowser } from '#client/http';
import { freePort } from '#devstack';
import { startStack, transports } from '../support/index.js';

const stack = await startStack();
afterAll(stack.stop);
const { admin, adminConfig } = stack;

/** A relay that cuts the connection in place of the first `times` replies that hold `marker`. */
async function losing(url: string, marker: string, times: number) {
  const { protocol, hostname, port } = new URL(url);
  const server = createServer((near) => {
    const far = dial(Number(port), hostname);
    near.pipe(far);
    far.on('data', (bytes) => (bytes.includes(marker) && times-- > 0 ? near.destroy() : near.write(bytes)));
    near.on('error', () => undefined).on('close', () => far.destroy());
    far.on('error', () => undefined).on('close', () => near.destroy());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return `${protocol}//127.0.0.1:${(server.address() as AddressInfo).port}`;
}

describe.each(transports)('over %s', (transport) => {
  const field = transport === 'nats' ? 'natsUrl' : 'httpUrl';
  const through = async (marker: string, times: number) =>
    stack.client({ ...adminConfig, [field]: await losing(adminConfig[field]!, marker, times) }, { transport });
  const requests = async (tenant: string) => (await admin.events.list({ tenant, type: 'ClaimRequested' })).items;

  it('repeats a command whose replies were lost, and it acts once', async () => {
    const tenant = `lost-${transport}`;
    await admin.tenants.apply({ name: tenant });
    const retries: string[] = [];
    const client = await through(tenant, 2);
    const claim = await client.claims.create({ tenant, name: 'c' }, { onRetry: ({ code }) => retries.push(code) });
    expect(retries.slice(0, 2)).toEqual(['Unavailable', 'Unavailable']);
    expect(await requests(tenant)).toMatchObject([{ data: { claimId: claim.id } }]);
  });

  it('gives the request id to go on with when it gives up', async () => {
    const tenant = `doubt-${transport}`;
    await admin.tenants.apply({ name: tenant });
    const client = await through(tenant, 1);
    const error = await client.claims.create({ tenant, name: 'c' }, { retry: false }).catch((thrown) => thrown);
    expect(error.code).toBe('Unavailable');
    await admin.claims.create({ tenant, name: 'c', requestId: error.details.requestId });
    expect(await requests(tenant)).toHaveLength(1);
  });

  it('throws a refusal at once, with its code and field', async () => {
    const client = await stack.client(adminConfig, { transport, onRetry: () => expect.unreachable() });
    await expect(client.hosts.get({ name: 'absent' })).rejects.toMatchObject({ code: 'NotFound' });
    await expect(client.hosts.get({ name: '..' })).rejects.toMatchObject({
      code: 'Invalid',
      details: { field: 'name' },
    });
    await expect(client.pools.get({ id: 'default' })).rejects.toMatchObject({
      code: 'Invalid',
      details: { field: 'id' },
    });
  });

  it('walks every page of a list', async () => {
    const client = await stack.client(adminConfig, { transport });
    const names = [1, 2, 3].map((number) => `${transport}-${number}`);
    for (const name of names) await client.hosts.register({ name, labels: { transport } });
    const seen = [];
    for await (const host of client.all('hosts.list', { selector: { matchLabels: { transport } }, limit: 2 }))
      seen.push(host.name);
    expect(seen).toEqual(names);
  });

  it('ends a watch when told to, and when it is closed', async () => {
    const client = await stack.client(adminConfig, { transport });
    const { position: after } = await client.request('principals.self', {});
    const stop = new AbortController();
    const watches = [stop.signal, undefined].map((signal) =>
      client.events.watch({ after, waitMs: 60_000 }, { signal }).catch(String),
    );
    stop.abort(new Error('enough'));
    expect(await watches[0]).toContain('enough');
    await client.close();
    expect(await watches[1]).toContain('the client is closed');
  });

  it('does not call a command refused that it was closed during', async () => {
    const client = await stack.client(adminConfig, { transport });
    const outcome = client.pools.apply({ name: `closed-${transport}` }).catch((error) => error);
    await client.close();
    expect(await outcome).toMatchObject({ code: 'Unavailable', details: { requestId: expect.any(String) } });
    await expect(client.pools.apply({ name: 'never' })).rejects.toMatchObject({ code: 'FailedPrecondition' });
  });

  it('says where nothing listens, once the time is up', async () => {
    const url = `${transport}://127.0.0.1:${await freePort()}`;
    const client = await stack.client({ ...adminConfig, [field]: url }, { transport, lazy: true, timeoutMs: 300 });
    await expect(client.pools.list()).rejects.toMatchObject({
      code: 'Unavailable',
      message: expect.stringContaining(url),
    });
  });
});

it("is refused by NATS with another principal's key", async () => {
  const other = await stack.principal({ role: 'auditor' });
  const natsCreds = adminConfig.natsCreds!.replace(/^SU\w+$/m, /^SU\w+$/m.exec(other.natsCreds!)![0]);
  await expect(stack.client({ ...adminConfig, natsCreds })).rejects.toMatchObject({ code: 'Unauthenticated' });
});

it('works through fetch, as in a browser', async () => {
  expect(await (await connectAsBrowser(adminConfig)).principals.self()).toMatchObject({ name: 'admin' });
});
