import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { type Attention, HostledgerError } from '#contracts';
import { findSubscription, healthOf, isRuleName, showSubscription } from '#domain';
import { everyCommand, performAny, wideWorld } from '../../libs/domain/testing/every-command.js';
import { at, claim, cluster, given, host, pool, principal, release } from '../../libs/domain/testing/steps.js';
import { pass, report, run, tenant } from '../../libs/domain/testing/steps.js';
import type { World } from '../../libs/domain/testing/world.js';
import { inProcess } from './run.js';

// The real command line on the real rules, in more states than a broker could be led through.
const caller = vi.hoisted(() => ({ send: (_name: string, _input: object): unknown => undefined }));
vi.mock('#client', async (original) => {
  const group = (noun: string) =>
    new Proxy({}, { get: (_, verb) => async (input) => send(`${noun}.${String(verb)}`, input) });
  const send = (name: string, input = {}) => caller.send(name, JSON.parse(JSON.stringify(input)));
  const own = {
    close: async () => undefined,
    request: async (name, input) => ({ result: send(name, input) }),
    then: undefined,
  };
  const client = new Proxy(own, { get: (_, key: string) => (key in own ? own[key] : group(key)) });
  return { ...(await original<object>()), connect: async () => client };
});

const config = { principal: 'p', httpUrl: 'http://127.0.0.1:1', token: 't' };
/** These run a server, or work on the database. */
const LOCAL = /^hostledger (agent|recover)$/;

/** Runs a suggestion as it is printed, and then takes its effect back. */
async function paste(world: World, command: string, by: string | undefined) {
  const savepoint = world.state.savepoint();
  const commit = vi.spyOn(world.state, 'commit').mockImplementation(() => undefined);
  const resolved = { 'bmc.test': ['192.0.2.1'] };
  const shown = (view) => showSubscription(view, healthOf(view.record, undefined));
  caller.send = (name, input) => {
    // These two pass through a handler of the broker.
    if (name === 'subscriptions.get') return shown(findSubscription(world.state, input, world.context(name, by)));
    if (name === 'subscriptions.apply') {
      const added = { urlDigest: 'url' in input ? 'b'.repeat(64) : undefined, secretSalt: world.newId() };
      return shown(world.run(name, { ...input, by, added }));
    }
    return isRuleName(name) ? world.run(name, { ...input, by, resolved }) : world.ask(name, { ...input, by });
  };
  try {
    return await inProcess(command.split(' ').slice(1), { config });
  } finally {
    commit.mockRestore();
    world.state.rollback(savepoint);
  }
}

const shapeOf = ({ command, role }: Attention) =>
  `${command
    .split(' ')
    .filter((word, index) => index < 3 || word.startsWith('--'))
    .join(' ')} ${role}`;

async function expectAccepted(world: World, isWanted = (_item: Attention, _by?: string) => true) {
  for (const by of [undefined, 'op', 'audit', 'of-a']) {
    for (const item of world.ask('fleet.status', { by }).attention) {
      const { command, role } = item;
      if (!command.startsWith('hostledger ') || LOCAL.test(command) || !isWanted(item, by)) continue;
      const { status, stderr } = await paste(world, command, by);
      if (!role) expect([status, stderr], `${command}, as ${by}`).toEqual([0, '']);
      else {
        expect(stderr, `${command}, as ${by}`).toContain('(Forbidden)');
        expect((await paste(world, command, role === 'admin' ? undefined : 'op')).stderr, command).toBe('');
      }
    }
  }
}

const people = [
  principal('op', 'operator'),
  principal('audit', 'auditor'),
  principal('of-a', 'tenant', { tenant: 'a' }),
];

it('accepts every command that status suggests, after random commands', async () => {
  const pasted = new Map<string, number>();
  for (const commands of fc.sample(everyCommand, { seed: 18, numRuns: 25, unbiased: true })) {
    const world = wideWorld().and(...people);
    const seen = new Set<string>();
    for (const [index, command] of commands.entries()) {
      try {
        performAny(world, command);
      } catch (error) {
        if (!(error instanceof HostledgerError)) throw error;
      }
      if (index % 10 !== 0) continue;
      await expectAccepted(world, (item, by) => {
        const key = `${item.command} ${by} ${item.message} ${world.state.status.hold?.since}`;
        if (seen.has(key) || (by && (pasted.get(shapeOf(item)) ?? 0) > 30)) return false;
        seen.add(key);
        pasted.set(shapeOf(item), (pasted.get(shapeOf(item)) ?? 0) + 1);
        return true;
      });
    }
  }
  const verbs = new Set([...pasted.keys()].map((shape) => shape.split(' ').slice(1, 3).join(' ')));
  expect([...verbs]).toEqual(
    expect.arrayContaining(['host cleaned', 'host restore', 'host vouch', 'claim explain', 'claim release']),
  );
}, 300_000);

it('tells staff who may not renew a lease that its tenant may', async () => {
  const world = given(...people, host('n1'), claim('c', { lease: '1h' }), pass('55m'));
  await expectAccepted(world);
  expect((await paste(world, 'hostledger status', 'op')).stdout).toContain('Ask its tenant or an admin to run:');
  expect((await paste(world, 'hostledger status', 'of-a')).stdout).toMatch(/its lease ends at \S+\n.*claim renew c/);
});

const WORKER = '00000000-0000-4000-9000-000000000001';
const dirty = (name = 'n1') => [pool({ cleaning: 'required' }), host(name), claim('c'), release('c')];

it.each([
  [
    'whose BMC password its last tenant could read',
    [
      pool({ cleaning: 'required' }),
      cluster('east'),
      tenant('a', { namespaces: [{ ...at('east'), handOff: true }] }),
      host('n1', { bmc: { address: 'ipmi://192.0.2.1', credentialsName: 'n1', credentialsVersion: 3 } }),
      claim('c'),
      release('c'),
      report('east', 'gone', 'c'),
    ],
    '--credentials-version 4',
  ],
  [
    'that a provisioner is wiping',
    [...dirty(), (world) => world.run('tasks.take', { hostId: world.host('n1').id, worker: WORKER, timeout: '1h' })],
    'host get n1',
  ],
  ['whose name looks like an id', dirty('11111111-1111-4111-8111-111111111111'), 'host cleaned 0'],
  ['while the ledger is on hold', [...dirty(), run('ledger.hold', { reason: 'a test' })], 'host cleaned n1'],
])('accepts what status suggests for a Dirty host %s', async (_, steps, words) => {
  const world = given(...people, ...steps);
  await expectAccepted(world);
  expect(world.ask('fleet.status').attention.find(({ kind }) => kind === 'DirtyHost').command).toContain(words);
});

it.each([false, true])(
  'accepts what status suggests for a fault of a host whose claim is paused: %s',
  async (paused) => {
    const world = given(
      ...people,
      cluster('east'),
      tenant('a', { namespaces: [{ ...at('east'), handOff: true }] }),
    ).and(
      host('n1', { bmc: { address: 'ipmi://192.0.2.1', credentialsName: 'n1' } }),
      claim('c'),
      report('east', 'fault', 'c', { host: 'n1', fault: 'power management error' }),
      report('east', 'paused', 'c', { paused }),
    );
    expect(world.ask('fleet.status').attentionCounts.HostFault).toBe(1);
    await expectAccepted(world);
  },
);
