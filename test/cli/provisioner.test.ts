import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { startStack } from '../support/index.js';
import { descendantsOf, stillRunning } from './processes.js';
import { hostledger, inProcessJson, scratchFile, start } from './run.js';

const stack = await startStack();
afterAll(stack.stop);
const { admin } = stack;

/** A pool with a provisioner's config, and a tenant, both called `name`. Programs run in `cwd`. */
async function site(name: string, hosts: number) {
  await admin.pools.apply({ name, provisioning: true });
  await admin.tenants.apply({ name, pools: [{ name }] });
  for (let at = 1; at <= hosts; at++) await admin.hosts.register({ name: `${name}-${at}`, pool: name });
  const cwd = join(stack.dir, name);
  mkdirSync(cwd);
  return {
    options: { cwd, config: await stack.principal({ role: 'provisioner', pools: [name] }) },
    claim: (more = {}) => admin.claims.create({ tenant: name, name: 'c', pool: name, ...more }),
    states: async () => (await admin.hosts.list({ pool: name })).items.map(({ state }) => state),
    log: () => (existsSync(join(cwd, 'log')) ? readFileSync(join(cwd, 'log'), 'utf8').trim().split('\n') : []),
    open: () => writeFileSync(join(cwd, 'open'), ''),
  };
}

/** A shell script in which $host is the host's name. */
const program = (body: string) =>
  scratchFile(
    'program',
    `#!/bin/sh\nhost=$(sed 's/.*"host":{"id":"[^"]*","name":"\\([^"]*\\)".*/\\1/')\n${body}\n`,
    0o700,
  );
const untilOpen = 'until [ -e open ]; do sleep 0.05; done';

it('takes a claim to Ready and its host back to Available, with the worked example', async () => {
  const { options, states } = await site('example', 1);
  await admin.hosts.update({ name: 'example-1', bootMACAddress: '52:54:00:00:00:01' });
  const example = (name: string) => resolve('examples/provisioner', name);
  const env = { NETBOOT_DIR: options.cwd, NETBOOT_RUN: example('pretend') };
  const worker = start(
    ['provisioner', '--on-bind', example('on-bind.mjs'), '--on-release', example('on-release.mjs')],
    { ...options, env },
  );
  const config = await stack.principal({ role: 'tenant', tenant: 'example' });
  const create = [
    'claim',
    'create',
    'c',
    '--pool',
    'example',
    '--parameter',
    'image=ubuntu-24.04',
    '--parameter',
    'sshKey=$(touch x)',
  ];
  const { hosts } = await inProcessJson([...create, '--wait'], { config });
  expect(hosts).toMatchObject([{ ready: true, details: { address: 'example-1.example.com', image: 'ubuntu-24.04' } }]);

  await admin.claims.release({ tenant: 'example', name: 'c' });
  await expect.poll(states).toEqual(['Available']);
  const { items } = await admin.events.list({ host: 'example-1', type: 'HostCleaned' });
  expect(items).toMatchObject([{ data: { method: 'netboot-wipe', evidence: expect.stringContaining('not real') } }]);
  expect(readdirSync(options.cwd)).toEqual([]);
  expect((await worker.stop()).status).toBe(0);
});

it('runs once for each host, and no more at a time than allowed, among two provisioners', async () => {
  const { options, claim, log, open } = await site('two', 6);
  // Two claims, since each is first tried on three hosts.
  const claims = [await claim({ count: 3 }), await claim({ name: 'other', count: 3 })];
  const bind = program(`echo $host >> log; ${untilOpen}`);
  const workers = [1, 2].map(() => start(`provisioner --on-bind ${bind} --concurrency 2 --once`, options));
  await expect.poll(() => log().length).toBe(4);
  expect((await admin.tasks.list()).items.filter(({ host }) => host.pool === 'two')).toHaveLength(2);
  open();
  expect(await Promise.all(workers.map(({ ended }) => ended))).toMatchObject([{ status: 0 }, { status: 0 }]);
  expect(log().sort()).toEqual([1, 2, 3, 4, 5, 6].map((at) => `two-${at}`));
  for (const { id } of claims) expect((await admin.claims.get({ id })).hosts.every(({ ready }) => ready)).toBe(true);
});

it('keeps a slot for set-ups, however many long wipes are waiting', async () => {
  const { options, claim, log, open, states } = await site('slots', 5);
  onTestFinished(open);
  await admin.claims.release({ id: (await claim({ count: 4 })).id });
  const release = program(`echo wipe >> log; ${untilOpen}`);
  const worker = start(
    `provisioner --concurrency 3 --on-bind ${program('echo bind >> log')} --on-release ${release}`,
    options,
  );
  await expect.poll(() => log().length).toBeGreaterThanOrEqual(2);
  await claim();
  await expect.poll(log).toEqual(['wipe', 'wipe', 'bind']);
  open();
  await expect.poll(states).toEqual([...Array(4).fill('Available'), 'Bound']);
  await worker.stop();
});

it('does not wipe a host while its set-up still runs, and the late report changes nothing', async () => {
  const { options, claim, log, open, states } = await site('late', 1);
  const { id } = await claim();
  const release = program('echo wipe >> log');
  const worker = start(
    `provisioner --on-bind ${program(`echo begin >> log; ${untilOpen}; echo end >> log`)} --on-release ${release}`,
    options,
  );
  await expect.poll(log).toEqual(['begin']);
  await admin.claims.release({ id });
  await hostledger(`provisioner --on-release ${release} --once`, options);
  expect(await states()).toEqual(['Dirty']);
  open();
  await expect.poll(states).toEqual(['Available']);
  expect(log()).toEqual(['begin', 'end', 'wipe']);
  expect((await worker.stop()).stderr).toContain('the report is late');
});

it('quarantines on failure and sets up the replacement, but does not run through the pool', async () => {
  const { options, claim, states } = await site('fail', 7);
  await claim();
  const { status } = await hostledger(`provisioner --once --on-bind ${program('echo no disk >&2; exit 3')}`, options);
  expect([status, ...(await states())]).toEqual([1, ...Array(5).fill('Quarantined'), 'Available', 'Available']);
  expect((await admin.hosts.get({ name: 'fail-1' })).quarantine?.reason).toContain('exited with status 3: no disk');
});

it('ends a wipe that runs out of time, with its children, and does not believe its status 0', async () => {
  const { options, claim, log } = await site('slow', 1);
  await admin.claims.release({ id: (await claim()).id });
  const release = program(`(trap '' TERM; exec sleep 600) & echo $! >> log; trap 'exit 0' TERM; wait`);
  await hostledger(`provisioner --once --timeout 2s --on-release ${release}`, options);
  expect((await admin.hosts.get({ name: 'slow-1' })).quarantine?.reason).toContain('ran out of time');
  await expect.poll(() => stillRunning(log().map(Number))).toEqual([]);
});

it('does not believe status 0 from a wipe that a service manager has told to stop', async () => {
  const { options, claim } = await site('term', 1);
  await admin.claims.release({ id: (await claim()).id });
  await hostledger(`provisioner --once --on-release ${program(`trap 'exit 0' TERM; kill -TERM 0`)}`, options);
  expect((await admin.hosts.get({ name: 'term-1' })).quarantine?.reason).toContain('was ended by SIGTERM');
});

it('gives a repeated take no leave once its time is up, or the ledger is on hold', async () => {
  const { claim } = await site('again', 2);
  const { hosts } = await claim({ count: 2 });
  const take = (at: number, timeout: string) =>
    admin.tasks.take({ hostId: hosts[at]!.id, worker: hosts[at]!.id, timeout, requestId: `take-${at}` }).catch(String);
  expect(await take(0, '1s')).toMatchObject({ action: 'bind' });
  await expect.poll(() => take(0, '1s')).toContain('is over');
  const granted = await take(1, '1h');
  expect([granted, await take(1, '1h')]).toEqual([expect.objectContaining({ until: expect.any(String) }), granted]);
  await admin.ledger.hold({ reason: 'a test' });
  const onHold = await take(1, '1h');
  await admin.ledger.resume({ reason: 'a test' });
  expect(onHold).toContain('on hold');
});

it('leaves no program running when it is killed, and lets one finish when it is stopped', async () => {
  const { options, claim, log, open } = await site('stop', 2);
  const { id } = await claim({ count: 2 });
  const line = `provisioner --concurrency 1 --on-bind ${program(`echo $host >> log; ${untilOpen}`)}`;
  const killed = start(line, options);
  await expect.poll(() => log().length).toBe(1);
  const children = descendantsOf(killed.pid);
  expect(children.length).toBeGreaterThan(1);
  await killed.stop('SIGKILL');
  await expect.poll(() => stillRunning(children)).toEqual([]);

  const stopped = start(line, options);
  await expect.poll(() => log().length).toBe(2);
  void stopped.stop();
  await stopped.waitFor(/Waiting for 1/);
  open();
  expect((await stopped.ended).status).toBe(0);
  expect((await admin.claims.get({ id })).hosts.map(({ ready }) => ready).sort()).toEqual([false, true]);
});
