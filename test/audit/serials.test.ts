import { afterAll, expect, it } from 'vitest';
import { inProcess } from '../cli/run.js';
import { startStack } from '../support/index.js';

const stack = await startStack();
afterAll(stack.stop);
const { admin } = stack;

const disks = (name, ...diskSerials) => admin.hosts.update({ name, hardware: { diskSerials } });
const take = (tenant, name, host) => admin.claims.create({ tenant, name, hostNames: [host] });
async function hold(tenant, name, host) {
  await take(tenant, name, host);
  await admin.claims.release({ tenant, name });
}
const claimsOf = async (input, client = admin) => (await client.audit.holders(input)).items.map(({ claim }) => claim);

// Disk D1 starts in n1. It is taken out, and later put into n2 while that host is held.
await admin.pools.apply({ name: 'default', cleaning: 'none' });
for (const name of ['a', 'b']) await admin.tenants.apply({ name });
await admin.hosts.register({ name: 'n1', hardware: { serial: 'M1', diskSerials: ['D2', 'D1'] } });
await admin.hosts.register({ name: 'n2', metal3: { rootDeviceHints: { serialNumber: 'ROOT2' } } });
await hold('a', 'with-disk', 'n1');
await hold('a', 'before-disk', 'n2');
const { position: beforeMove } = await admin.audit.checkpoint();
await disks('n1', 'D2');
await hold('a', 'after-disk', 'n1');
await take('b', 'got-disk', 'n2');
await disks('n2', 'D1');
await admin.claims.release({ tenant: 'b', name: 'got-disk' });

it('lists who held each host while the disk was in it', async () => {
  expect(await claimsOf({ serial: ' d1 ' })).toEqual(['with-disk', 'got-disk']);
  expect((await admin.audit.holders({ serial: 'D1', position: beforeMove })).bearers).toMatchObject([{ host: 'n1' }]);
  expect(await claimsOf({ serial: 'M1' })).toEqual(['with-disk', 'after-disk']);
  expect(await claimsOf({ serial: 'ROOT2' })).toEqual(['before-disk', 'got-disk']);
});

it('shows a tenant only its own holdings of a disk', async () => {
  expect(await claimsOf({ serial: 'D1' }, await stack.as({ role: 'tenant', tenant: 'b' }))).toEqual(['got-disk']);
});

it('follows a disk from host to host, in pages of any size', async () => {
  const { items, host, bearers } = await admin.audit.custody({ serial: 'D1' });
  expect(items.map((step) => `${step.host} ${step.kind}`)).toEqual([
    'undefined Unknown',
    ...['Registered', 'Bound', 'Releasing', 'Released', 'Changed'].map((kind) => `n1 ${kind}`),
    ...['Changed', 'Releasing', 'Released'].map((kind) => `n2 ${kind}`),
  ]);
  expect(items[6].summary).toBe('Changed disks (D1 added, while held by b/got-disk)');
  expect([host.name, bearers.map((one) => one.host)]).toEqual(['n2', ['n1', 'n2']]);
  for (const limit of [1, 2, 3]) {
    const paged = [];
    for await (const step of admin.all('audit.custody', { serial: 'D1', limit })) paged.push(step);
    expect(paged).toEqual(items);
  }
});

it('takes no other order of the same disks for a change', async () => {
  const { version } = await admin.hosts.register({ name: 'n3', hardware: { diskSerials: ['X', 'Y'] } });
  expect(await disks('n3', 'Y', 'X', 'Y')).toMatchObject({ version });
});

it('answers on the command line, and says when it knows no such serial', async () => {
  const run = (line: string) => inProcess(line, { config: stack.adminConfig });
  expect((await run('audit custody --serial D1')).stdout).toMatch(/n1 .* Changed disks \(D1 removed\)/);
  expect((await run('audit custody --serial D9')).stderr).toContain('no machine or disk has ever had the serial D9');
  expect((await run('audit holders --serial D9')).stderr).toContain('Unknown: the ledger has no host known as D9');
  expect((await run('audit holders n1 --serial D1')).stderr).toContain('give only one of');
});
