import fc from 'fast-check';
import { HostledgerError } from '#contracts';
import { at, cluster, given, pool, run, tenant } from './steps.js';
import type { World } from './world.js';

export const among = fc.constantFrom;
export const maybe = <T>(arbitrary: fc.Arbitrary<T>) => fc.option(arbitrary, { nil: undefined, freq: 2 });
export const seldom = <T>(arbitrary: fc.Arbitrary<T>) =>
  fc.oneof({ arbitrary, weight: 1 }, { arbitrary: fc.constant(undefined), weight: 4 });
export const numbered = (prefix: string, count: number) => fc.nat(count - 1).map((n) => `${prefix}${n}`);

export const hostName = numbered('n', 12);
const rack = numbered('r', 3);
export const owner = among('a', 'b', 'c');
export const reason = fc.constant('because');
export const selector = among('rack=r0', 'rack in (r0,r1)', 'rack!=r2', 'gen>1', '!gen');
export const claimRef = { tenant: owner, name: numbered('c', 4) };
export const count = among(1, 1, 1, 2, 2, 3, 4);
const mac = numbered('52:54:00:00:00:', 14).map((text) => text.replace(/:(\d)$/, ':0$1'));
const namespacesOf = (name: string) => (name === 'c' ? [] : [at('east', name), at('west', name)]);

export const command = (weight: number, name: string, fields: Record<string, fc.Arbitrary<unknown>>) => ({
  weight,
  arbitrary: fc.record(fields, { noNullPrototype: true }).map((input) => ({ name, input })),
});

/** Daily commands in one pool, over few names, so that they meet. Those named `@…` fill in ids from the state. */
export const dailyCommands = [
  command(8, 'hosts.register', {
    name: hostName,
    bootMACAddress: maybe(mac),
    rack,
    hardware: maybe(fc.record({ cpus: among(4, 16) })),
  }),
  command(2, 'hosts.update', {
    name: hostName,
    bootMACAddress: maybe(mac),
    labels: fc.record({ gen: among('1', '2', null) }),
  }),
  command(2, 'hosts.maintain', { name: hostName, maintenance: among(true, false, false), reason }),
  command(1, 'hosts.quarantine', { name: hostName, reason }),
  command(3, 'hosts.restore', { name: hostName }),
  command(1, 'hosts.retire', { name: hostName, reason }),
  command(1, 'hosts.release', { name: hostName, reason }),
  command(14, 'claims.create', {
    ...claimRef,
    count,
    selector: seldom(selector),
    minimum: seldom(fc.constant({ cpus: 8 })),
    spread: seldom(fc.record({ label: fc.constant('rack'), maxPerValue: among(1, 2) })),
    together: seldom(fc.constant({ label: 'rack' })),
    class: seldom(fc.constant({ tenant: 'a', name: 'k' })),
    priority: seldom(fc.nat(2)),
    lease: seldom(among('20m', '3h')),
    maxWait: seldom(fc.constant('30m')),
    wait: seldom(fc.constant(false)),
    dryRun: seldom(fc.constant(true)),
    site: among('east', 'west', null),
  }),
  command(5, 'claims.update', { ...claimRef, count, priority: seldom(fc.nat(2)), dryRun: seldom(fc.constant(true)) }),
  command(9, 'claims.release', { ...claimRef, force: seldom(fc.constant(true)), reason }),
  command(1, 'classes.apply', {
    tenant: fc.constant('a'),
    name: fc.constant('k'),
    shared: fc.constant(true),
    selector: maybe(selector),
  }),
  command(1, 'pools.apply', { name: fc.constant('default'), cleaning: among('none', 'none', 'required', 'metal3') }),
  command(1, 'clusters.apply', { name: fc.constant('west'), hostSelector: maybe(selector) }),
  command(1, '@grant', { name: owner, max: maybe(among(0, 2, 5)), weight: among(1, 3) }),
  command(2, '@replace', { nth: fc.nat(20) }),
  command(2, '@pause', { nth: fc.nat(20), paused: among(true, false, false) }),
  command(1, '@move', { tenant: among('a', 'b'), from: among('east', 'west') }),
  command(1, '@abort', {}),
  command(8, '@agent', { cluster: among('east', 'west') }),
  command(5, '@clean', {}),
  command(5, '@pass', { time: among('1m', '11m', '1h') }),
];

export const randomCommands = fc.array(fc.oneof(...dailyCommands), { minLength: 60, maxLength: 160, size: 'max' });

export const randomWorld = () =>
  given(
    pool(),
    cluster('east'),
    cluster('west'),
    ...['a', 'b', 'c'].map((name) => tenant(name, { namespaces: namespacesOf(name) })),
    run('classes.apply', { tenant: 'a', name: 'k', shared: true }),
  );

export const sessionOf = (world: World, cluster: string) => ({
  cluster,
  epoch: world.state.clusters.withKey(cluster)!.epoch,
});

/** What a cluster's agent would report once it had caught up. */
function catchUp(world: World, cluster: string) {
  const session = sessionOf(world, cluster);
  const reports = world.ask('agents.desired', session).claims.flatMap(({ claim, placements, bindings }) =>
    placements.flatMap(({ namespace, intent, releasing }) => {
      const about = { claimId: claim.id, namespace };
      if (intent === 'release' || intent === 'withdraw') return { kind: 'gone', ...about };
      const letGo = bindings.filter(({ hostId }) => releasing.includes(hostId));
      return [
        { kind: 'arrived', ...about, objectUid: 'uid' },
        ...letGo.map(({ hostId, bindingId }) => ({ kind: 'letGo', ...about, hostId, bindingId })),
      ];
    }),
  );
  for (const move of world.ask('agents.setup', session).items.filter(({ kind }) => kind === 'move')) {
    reports.push({ kind: move.side === 'target' ? 'moveCopied' : 'moveCleared', moveId: move.id });
  }
  world.run('agents.report', { ...session, reports });
}

export function perform(world: World, { name, input }) {
  const nth = (items) => items[input.nth % items.length];
  switch (name) {
    case 'hosts.register': {
      const { rack, ...fields } = input;
      return world.run(name, { ...fields, labels: { rack } });
    }
    case 'claims.create': {
      const { site, ...fields } = input;
      return world.run(name, { ...fields, target: site && input.tenant !== 'c' ? at(site, input.tenant) : null });
    }
    case '@grant': {
      const { name, namespaces, pools } = world.ask('tenants.get', { name: input.name });
      const others = pools.filter((grant) => grant.name !== 'default');
      const grant = { name: 'default', max: input.max, weight: input.weight };
      return world.run('tenants.apply', { name, namespaces, pools: [grant, ...others] });
    }
    case '@replace': {
      const host = nth(world.ask('hosts.list', { state: 'Bound' }).items);
      return host && world.run('claims.replace', { id: host.claim.id, host: host.name, reason: 'broken' });
    }
    case '@pause': {
      const claim = nth(world.ask('claims.list').items);
      const reports = [{ kind: 'paused', claimId: claim?.id, namespace: claim?.tenant, paused: input.paused }];
      return claim?.target && world.run('agents.report', { ...sessionOf(world, claim.target.cluster), reports });
    }
    case '@move':
      return world.run('moves.start', {
        from: at(input.from, input.tenant),
        to: at(input.from === 'east' ? 'west' : 'east', input.tenant),
      });
    case '@abort': {
      const move = world.ask('moves.list').items.at(-1);
      return move && world.run('moves.abort', { id: move.id });
    }
    case '@agent':
      return catchUp(world, input.cluster);
    case '@clean': {
      const [host] = world.ask('hosts.list', { state: 'Dirty' }).items;
      return host && world.run('hosts.cleaned', { id: host.id, releaseId: host.releaseId });
    }
    case '@pass':
      return world.pass(input.time);
    default:
      return world.run(name, input);
  }
}

/** Goes on past the commands that are refused. */
export function performAll(world: World, commands, performOne = perform) {
  for (const command of commands) {
    try {
      performOne(world, command);
    } catch (error) {
      if (!(error instanceof HostledgerError)) throw error;
    }
  }
  return world;
}
