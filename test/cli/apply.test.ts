import { afterAll, expect, it } from 'vitest';
import { operationNames, operations } from '#contracts';
import { startStack } from '../support/index.js';
import { inProcess, scratchFile } from './run.js';

const stack = await startStack();
afterAll(stack.stop);
const { admin, adminConfig: config } = stack;
const run = async (line: string) => (await inProcess(line, { config })).stdout;
const position = async () => (await admin.ledger.status()).head.position;

await admin.pools.apply({ name: 'gpu' });
await admin.clusters.apply({ name: 'east' });
await admin.tenants.apply({ name: 'owner' });

it('keeps the pools and namespaces that a request or a file leaves out, and empties them when told to', async () => {
  const kept = { pools: [{ name: 'gpu', max: 32 }], namespaces: [{ cluster: 'east', namespace: 'ml' }] };
  await admin.tenants.apply({ name: 'ml', ...kept });
  expect(await admin.tenants.apply({ name: 'ml', maxOpenClaims: 5 })).toMatchObject({ ...kept, maxOpenClaims: 5 });
  const file = scratchFile('tenant.yaml', 'name: ml\nmaxOpenClaims: 6\n');
  expect(await run(`tenant apply -f ${file}`)).toBe('Tenant ml is changed\n  maxOpenClaims: 5 -> 6\n');
  expect(await run(`tenant apply -f ${file} --pool default`)).toBe(
    'Tenant ml is changed\n  pools: gpu:max=32 -> gpu:max=32 default\n',
  );
  const none = { pools: [], namespaces: [] };
  expect(await admin.tenants.apply({ name: 'ml', ...none })).toMatchObject(none);
});

it('takes dryRun in every apply of the API', () => {
  const applies = operationNames.filter((name) => name.endsWith('.apply'));
  expect(applies.filter((name) => 'dryRun' in operations[name].input.shape)).toEqual(applies);
});

it.each([
  ['pool apply p', '--max-lease 7d', '--unset maxLease', 'maxLease: 7d -> (none)'],
  ['cluster apply c', '--host-selector a=b', '--host-selector a=c', 'hostSelector: a=b -> a=c'],
  ['tenant apply t', '--pool gpu:max=2', '--pool gpu:max=none', 'pools: gpu:max=2 -> gpu'],
  ['class apply k -t owner', '--min-gpus 1 --min-cpus 2', '--min-gpus 8', 'minimum.gpus: 1 -> 8'],
])('`%s` says what it changes, and changes nothing on a dry run', async (apply, first, second, change) => {
  const expectDry = async (flags: string, ending: string) => {
    const before = await position();
    expect(await run(`${apply} ${flags} --dry-run`)).toContain(ending);
    expect(await position()).toBe(before);
  };
  await expectDry(first, 'would be created\n  ');
  expect(await run(`${apply} ${first}`)).toContain('is created\n  ');
  await expectDry(second, `would be changed\n  ${change}\n`);
  expect((await run(`${apply} ${second}`)).split('\n').slice(1)).toEqual([`  ${change}`, '']);
  expect(await run(`${apply} ${second}`)).toMatch(/ is unchanged\n$/);
});

it.each([
  ['none', /data stays on the disks.*BMC password/s],
  ['metal3', /only partition tables.*BMC password/s],
])('says what the cleaning rule %s leaves behind', async (rule, warning) => {
  expect(await run(`pool apply lab --cleaning ${rule}`)).toMatch(warning);
  expect(await run('pool apply lab --cleaning required')).not.toContain('BMC password');
});
