import { readFileSync } from 'node:fs';
import { afterAll, afterEach, describe, expect, it, vi } from 'vitest';
import { parse } from 'yaml';
import type { HostInput } from '#contracts';
import { KeyIndex } from '../../libs/domain/identity/key-index.js';
import { startStack } from '../support/index.js';
import { codeOf, refusalOf } from './raw.js';

type Case = string | Omit<HostInput, 'name'>;
const cases: { dns: Record<string, string[]>; conflict: Case[][]; coexist: Case[][]; invalid: [Case, string][] } =
  parse(readFileSync(new URL('host-identity.yaml', import.meta.url), 'utf8'));

const stack = await startStack({ env: { HOSTLEDGER_RESOLVE_EVERY: '50ms' } });
afterAll(stack.stop);
const { admin, dns } = stack;
for (const [name, addresses] of Object.entries(cases.dns)) dns.set(name, addresses);

afterEach(async () => {
  vi.restoreAllMocks();
  await admin.hosts.retire({ pool: 'default', reason: 'the case is over' });
});

const register = (name: string, host: Case) =>
  admin.hosts.register({ name, ...(typeof host === 'string' ? { bmc: { address: host } } : host) });
const bothWays = (pairs: Case[][]) => pairs.flatMap(([a, b]) => [[a!, b!] as const, [b!, a!] as const]);
const liveNames = async () => (await admin.hosts.list()).items.map(({ name }) => name);

it.each(bothWays(cases.conflict))('refuses, in memory and in Postgres alone: %j, then %j', async (first, second) => {
  const { id } = await register('first', first);
  expect(await refusalOf(register('second', second))).toMatchObject({
    code: 'Conflict',
    details: { host: 'first', hostId: id, field: expect.any(String) },
  });

  vi.spyOn(KeyIndex.prototype, 'rivals').mockImplementation(function* () {});
  expect(await refusalOf(register('second', second))).toMatchObject({
    code: 'Conflict',
    message: expect.stringContaining('the database refused'),
  });
  expect(await liveNames()).toEqual(['first']);
});

it.each(bothWays(cases.coexist))('admits %j beside %j', async (first, second) => {
  await register('first', first);
  await register('second', second);
  expect(await liveNames()).toEqual(['first', 'second']);
});

/** In the order of the file, whose second column says the same in prose. */
const MESSAGES = [
  /brackets/,
  /Secret/,
  /redfish\+https/,
  /leading zero/,
  /not an? .*address/,
  /port/,
  /does not resolve.*allowUnresolved/,
  /no host/,
  /not a MAC/,
  /placeholder.*empty/,
  /placeholder.*empty/,
];

it.each(cases.invalid.map(([host], index) => [host, MESSAGES[index]!] as const))(
  'calls %j invalid',
  async (host, why) => {
    const refusal = await refusalOf(register('odd', host));
    expect(refusal).toMatchObject({ code: 'Invalid', message: expect.stringMatching(why) });
    expect(JSON.stringify([refusal, stack.logs])).not.toContain('hunter2');
  },
);

describe('the host name of a BMC', () => {
  const addressesOf = async (name: string) =>
    Object.values((await admin.hosts.get({ name })).bmc?.resolved ?? {}).flat();

  it('is resolved for an update, and the update can be repeated after a rename', async () => {
    await register('n1', 'ipmi://192.0.2.20');
    await register('n2', 'ipmi://192.0.2.30');
    expect(await codeOf(admin.hosts.update({ name: 'n2', bmc: { address: 'dual.example.net' } }))).toBe('Conflict');
    const update = { name: 'n2', newName: 'n3', bmc: { address: 'bmc1.example.net' }, requestId: 'rename' };
    const updated = await admin.hosts.update(update);
    expect(updated.bmc?.resolved).toEqual({ 'bmc1.example.net': ['192.0.2.10'] });
    expect(await admin.hosts.update(update)).toEqual(updated);
  });

  it('is followed to a new address, and keeps its last one while it does not resolve', async () => {
    dns.set('roams.example.net', ['192.0.2.40']).set('clock.example.net', ['192.0.2.50']);
    await register('n1', 'ipmi://roams.example.net');
    await register('clock', 'ipmi://clock.example.net');
    dns.set('roams.example.net', ['192.0.2.41']);
    await expect.poll(() => addressesOf('n1')).toEqual(['192.0.2.41']);
    expect(await codeOf(register('n2', 'ipmi://192.0.2.40'))).toBe('ok');

    dns.delete('roams.example.net');
    dns.set('clock.example.net', ['192.0.2.51']);
    await expect.poll(() => addressesOf('clock')).toEqual(['192.0.2.51']);
    expect(await addressesOf('n1')).toEqual(['192.0.2.41']);
  });

  it('takes its host out of use once it collides', async () => {
    await register('n1', 'ipmi://192.0.2.60');
    await register('n2', { bmc: { address: 'ipmi://late.example.net', allowUnresolved: true } });
    dns.set('late.example.net', ['192.0.2.60']);
    await expect
      .poll(async () => (await admin.hosts.get({ name: 'n2' })).maintenance?.reason)
      .toMatch(/controller of n1/);

    await expect(admin.hosts.maintain({ name: 'n2', maintenance: false })).rejects.toThrow('that n1 already uses');
    const { id } = await admin.hosts.get({ name: 'n2' });
    await admin.hosts.retire({ id, reason: 'gone' });
    await expect(admin.hosts.restore({ id })).rejects.toThrow('that n1 already uses');
    dns.set('late.example.net', ['192.0.2.61']);
    expect((await admin.hosts.restore({ id })).state).toBe('Dirty');
  });

  it('is not looked up for a caller who may not register', async () => {
    const lookups = vi.spyOn(dns, 'get');
    const auditor = await stack.as({ role: 'auditor' });
    expect(await codeOf(auditor.hosts.register({ name: 'n1', bmc: { address: 'probe.example.net' } }))).toBe(
      'Forbidden',
    );
    expect(lookups).not.toHaveBeenCalledWith('probe.example.net');
  });
});
