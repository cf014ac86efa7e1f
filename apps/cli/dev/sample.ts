import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Client, connect, type Input } from '#client';
import { readConfig } from '../config/client-config.js';
import { toJson } from '../output/formats.js';
import { note } from '../output/progress.js';
import type { Stack } from './stack.js';
import { ensureConfig } from './credentials.js';
import { replaceFile } from './files.js';
import { sampleHosts } from './sample-fleet.js';
import type { Teardown } from './teardown.js';

export const SHOWCASE = { tenant: 'team-a', name: 'demo' };

const grants = {
  'team-a': [
    { name: 'default', max: 24 },
    { name: 'gpu', max: 6 },
  ],
  'team-b': [
    { name: 'default', max: 16 },
    { name: 'gpu', max: 6, weight: 2 },
  ],
  platform: [{ name: 'default' }, { name: 'gpu' }],
};
type SampleTenant = keyof typeof grants;

export const tenantConfigFile = (dir: string, tenant: string): string => join(dir, `${tenant}.json`);

/** Each step has a fixed request id, so an interrupted load can be finished by running it again. */
const once = (step: string): { requestId: string } => ({ requestId: `sample:${step}` });

async function signIn({ dir, admin, addresses }: Stack, tenant: string, teardown: Teardown): Promise<Client> {
  const config = await ensureConfig(tenantConfigFile(dir, tenant), addresses, `${tenant}-ci`, (name) =>
    admin.principals.create({ name, role: 'tenant', tenant }),
  );
  const client = await connect(config);
  teardown.add(() => client.close());
  return client;
}

async function loadFleet(admin: Client, clusters: string[]): Promise<void> {
  await admin.pools.apply({ name: 'gpu', cleaning: 'required', maxLease: '30d' });
  await Promise.all(sampleHosts.map((host) => admin.hosts.register({ ...host, ...once(host.name) })));
  for (const [name, pools] of Object.entries(grants)) {
    // A tenant with several namespaces must name one in every claim. Only team-b gets several, so that a move can be
    // tried.
    const homes = name === 'team-b' ? clusters : clusters.slice(0, 1);
    await admin.tenants.apply({ name, pools, namespaces: homes.map((cluster) => ({ cluster, namespace: name })) });
  }
  await admin.classes.apply({
    tenant: 'platform',
    name: 'gpu',
    pool: 'gpu',
    minimum: { gpus: 8 },
    lease: '7d',
    shared: true,
  });
}

async function loadUse(admin: Client, as: Record<SampleTenant, Client>, cluster: string | undefined): Promise<void> {
  type Request = Omit<Input<'claims.create'>, 'name'>;
  const claim = (tenant: SampleTenant, name: string, request: Request): ReturnType<Client['claims']['create']> =>
    as[tenant].claims.create({
      name,
      target: cluster ? { cluster, namespace: tenant } : null,
      ...request,
      ...once(name),
    });
  const past = async (tenant: SampleTenant, name: string, request: Request, reason: string): Promise<void> => {
    const { id } = await claim(tenant, name, { ...request, target: null });
    await as[tenant].claims.release({ id, reason, ...once(`${name}:release`) });
  };
  const gpu = { class: { tenant: 'platform', name: 'gpu' } };

  await past('team-b', 'load-test', { count: 4, selector: 'rack=r1' }, 'the test is over');
  await past('team-a', 'benchmark', gpu, 'the results are in');
  await claim('team-a', SHOWCASE.name, {
    count: 3,
    selector: 'kind=compute',
    minimum: { arch: 'x86_64' },
    spread: { label: 'rack', maxPerValue: 1 },
  });
  await claim('platform', 'storage', { count: 5, selector: 'kind=storage', together: { label: 'rack' } });
  await claim('platform', 'ingress', {
    count: 4,
    selector: 'rack in (r2,r3)',
    spread: { label: 'site', maxPerValue: 2 },
  });
  await claim('team-b', 'builders', { count: 6, minimum: { arch: 'aarch64' }, lease: '14d' });
  await claim('team-b', 'pretrain', { count: 5, ...gpu });
  await claim('team-a', 'finetune', { count: 4, ...gpu });
  await claim('team-a', 'database', { count: 5, selector: 'rack=r2', lease: '90d' });
  await admin.hosts.maintain({ name: 'r3-n11', reason: 'firmware upgrade', ...once('maintain') });
  await admin.hosts.quarantine({ name: 'r2-n12', reason: 'memory errors in DIMM B2', ...once('quarantine') });
}

/** Loads the sample into a ledger that has no host and no tenant. What a user has entered is never mixed with it. */
export async function loadSample(stack: Stack, clusters: string[], teardown: Teardown): Promise<void> {
  const { dir, admin } = stack;
  const unfinished = join(dir, 'sample.loading');
  const lists = await Promise.all([admin.hosts.list({ limit: 1 }), admin.tenants.list({ limit: 1 })]);
  if (!existsSync(unfinished) && lists.some(({ items }) => items.length > 0)) return;
  note('Loading a sample fleet');
  replaceFile(unfinished, '');
  await loadFleet(admin, clusters);
  const as = {
    'team-a': await signIn(stack, 'team-a', teardown),
    'team-b': await signIn(stack, 'team-b', teardown),
    platform: await signIn(stack, 'platform', teardown),
  };
  await loadUse(admin, as, clusters[0]);
  rmSync(unfinished);
}

/** Updates the addresses in the configs of the sample's tenants. */
export function readdressSample({ dir, addresses }: Stack): void {
  for (const path of Object.keys(grants).map((tenant) => tenantConfigFile(dir, tenant))) {
    if (existsSync(path)) replaceFile(path, toJson({ ...readConfig(path), ...addresses }));
  }
}
