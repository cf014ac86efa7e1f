import { describe, expect, it } from 'vitest';
import { limits, machineOf } from '#contracts';
import { agent, at, claim, cluster, givenMirrored, host, pass, pool, principal } from '../testing/steps.js';
import { release, report, run, tenant } from '../testing/steps.js';

const MAC = '52:54:00:00:00:01';
const n1 = host('n1', {
  bmc: { address: 'redfish://192.0.2.1/redfish/v1/Systems/1', credentialsName: 'n1', aliases: ['198.51.100.1'] },
  bootMACAddress: MAC,
});
const old = { namespace: 'infra', name: 'old', bmcAddress: 'ipmi://192.0.2.1' };
const idle = { control: 'active', inUse: false };
const seen = (fields = {}, where = 'east') => agent(where, 'reportHosts', { seen: [{ ...old, ...idle, ...fields }] });
const gone = (fields = {}) => agent('east', 'reportHosts', { gone: [{ ...old, ...fields }] });
const admit = (world, fields = {}) =>
  world.run('agents.admit', { cluster: 'east', ...old, ...idle, isNew: true, ...fields });
const causesOf = (world, name = 'n1') => world.host(name).blocks.map(({ cause }) => cause);
const driftOf = (world) => world.ask('drift.list').items.map(({ kind, name, host }) => [kind, name, host]);
const handOff = tenant('a', { namespaces: ['east', 'west'].map((name) => ({ ...at(name), handOff: true })) });

describe('a BareMetalHost that the ledger did not place', () => {
  it.each([
    { bmcAddress: 'ipmi://192.0.2.1' },
    { bmcAddress: 'redfish+https://198.51.100.1:443/redfish/v1/Systems/1/' },
    { bmcAddress: 'a-later-driver://192.0.2.1' },
    { bmcAddress: 'ipmi://192.0.2.77', bootMACAddress: '52-54-00-00-00-01' },
    { bmcAddress: 'not an address', bootMACAddress: MAC },
  ])('blocks the host that it names as %j, whichever came first', (fields) => {
    for (const world of [givenMirrored(n1, seen(fields)), givenMirrored(seen(fields), claim('c'), n1)]) {
      expect(causesOf(world)).toEqual(['ForeignHost']);
      expect(driftOf(world)).toEqual([['ForeignHost', 'old', 'n1']]);
      expect(world.and(claim('d')).ask('hosts.list', { state: 'Bound' }).items).toEqual([]);
    }
  });

  it.each([
    [{}, /^kubectl get baremetalhost old --namespace infra -o wide$/],
    [{ namespace: 'a' }, /^hostledger claim adopt adopted-\w{8} --tenant a --host n1 --target east\/a --dry-run$/],
    [{ namespace: 'a', name: 'n1' }, /\| hostledger host import - --adopt east --dry-run$/],
  ])('is offered only an adoption that can succeed: %j', (fields, command) => {
    expect(givenMirrored(n1, seen(fields)).ask('drift.list').items[0].command).toMatch(command);
  });

  it('is matched by what its name resolves to', () => {
    const named = { ...old, ...idle, bmcAddress: 'ipmi://bmc.test' };
    const world = givenMirrored(
      n1,
      agent('east', 'reportHosts', { seen: [named], resolved: { 'bmc.test': ['192.0.2.1'] } }),
    );
    expect(causesOf(world)).toEqual(['ForeignHost']);
  });

  it('blocks only its own host behind a gateway', () => {
    const behind = (name, port) => host(name, { bmc: { address: `ipmi://192.0.2.1:${port}`, gateway: true } });
    const world = givenMirrored(behind('n1', 6230), behind('n2', 6231), seen({ bmcAddress: 'ipmi://192.0.2.1:6231' }));
    expect([causesOf(world), causesOf(world, 'n2')]).toEqual([[], ['ForeignHost']]);
  });

  it("is sought in every network, unless a MAC or the cluster's own network tells", () => {
    const inNetwork = (name, n) =>
      host(name, { bmc: { address: '192.0.2.1', network: name }, bootMACAddress: `52:54:00:00:00:0${n}` });
    const blocked = (...steps) => {
      const world = givenMirrored(inNetwork('north', 1), inNetwork('south', 2), ...steps);
      return driftOf(world)
        .map(([, , name]) => name)
        .sort();
    };
    expect(blocked(seen())).toEqual(['north', 'south']);
    expect(blocked(seen({ bootMACAddress: MAC }))).toEqual(['north']);
    expect(blocked(seen(), run('clusters.apply', { name: 'east', bmcNetwork: 'south' }))).toEqual(['south']);
  });

  it('frees its host by going, unless it was ever seen in use', () => {
    givenMirrored(n1, seen(), claim('c'))
      .when(gone())
      .thenEvents('ForeignHostGone', 'HostNoLongerSeenElsewhere', 'ClaimBound');
    const world = givenMirrored(n1, seen({ inUse: true }), seen(), claim('c'), gone());
    expect([world.host('n1').state, ...causesOf(world)]).toEqual(['Quarantined', 'Quarantine']);
  });

  it.each([
    ['retired', run('hosts.retire', { name: 'n1', reason: 'a slip' })],
    ['given another BMC', run('hosts.update', { name: 'n1', bmc: { address: 'ipmi://192.0.2.9' } })],
  ])('leaves a machine that it used unclean, though the host was %s meanwhile', (_, change) => {
    const again = host('n2', { bmc: { address: 'ipmi://192.0.2.1' } });
    expect(givenMirrored(n1, seen({ inUse: true }), change, gone(), again).host('n2').state).toBe('Quarantined');
    expect(givenMirrored(n1, seen(), change, gone(), again).host('n2').state).toBe('Available');
  });

  it('is matched once its name resolves, though it did not at first', () => {
    const named = { ...old, ...idle, bmcAddress: 'ipmi://bmc.test' };
    const resolving = (addresses) =>
      agent('east', 'reportHosts', { seen: [named], resolved: { 'bmc.test': addresses } });
    const world = givenMirrored(
      n1,
      agent('east', 'reportHosts', { seen: [named] }),
      resolving(['192.0.2.1', '192.0.2.2']),
    );
    expect(causesOf(world)).toEqual(['ForeignHost']);
    world.when(resolving(['192.0.2.2', '192.0.2.1']), resolving([])).thenEvents();
  });

  it('stops blocking, with no quarantine, once its namespace adopts the host', () => {
    const adopt = run('claims.adopt', { tenant: 'a', name: 'c', hostNames: ['n1'], reason: 'it runs' });
    expect(causesOf(givenMirrored(n1, seen({ namespace: 'a', inUse: true }), adopt))).toEqual([]);
  });

  it('takes no host from its holder, who is told nothing of whose it is', () => {
    const world = givenMirrored(n1, claim('c'), principal('p', 'tenant', { tenant: 'a' }), seen({ inUse: true }));
    const shown = [world.ask('claims.get', { by: 'p', name: 'c' }), world.ask('hosts.get', { by: 'p', name: 'n1' })];
    expect(shown[0].conditions).toContainEqual(expect.objectContaining({ type: 'ForeignHost', status: 'True' }));
    expect(shown[1].state).toBe('Bound');
    expect(JSON.stringify([shown, world.ask('fleet.status', { by: 'p' })])).not.toMatch(/infra|"old"/);
  });

  it("is its holder's own affair without hand-off, and keeps the host from a wipe once the claim has let go", () => {
    const world = givenMirrored(pool({ cleaning: 'required' }), n1, claim('c'), seen({ namespace: 'a', inUse: true }));
    expect(causesOf(world)).toEqual([]);
    world.and(release('c'), report('east', 'gone', 'c'));
    expect([world.host('n1').state, world.ask('tasks.list').items]).toEqual(['Dirty', []]);
    const take = run('tasks.take', { hostId: world.host('n1').id, worker: world.newId(), timeout: '1m' });
    world.when(take).thenRefused('FailedPrecondition', 'ForeignHost block');
    expect(world.ask('fleet.status').attention.map(({ kind }) => kind)).toEqual(['Drift']);
  });

  it('is drift beside another for the same unknown machine, in any cluster', () => {
    const world = givenMirrored(
      cluster('west'),
      seen(),
      seen({ name: 'twin', bmcAddress: 'redfish://192.0.2.1' }, 'west'),
    );
    expect(driftOf(world)).toEqual([
      ['DuplicateHost', 'old', undefined],
      ['DuplicateHost', 'twin', undefined],
    ]);
  });

  it('is no drift beside other machines of one emulator', () => {
    const emulated = (name, bmcAddress, n) => seen({ name, bmcAddress, bootMACAddress: `52:54:00:00:00:0${n}` });
    const world = givenMirrored(
      emulated('v1', 'ipmi://192.0.2.1:6230', 1),
      emulated('v2', 'redfish://192.0.2.1:8000/redfish/v1/Systems/2', 2),
    );
    expect(driftOf(world)).toEqual([]);
  });

  it('writes nothing when it is reported again', () => {
    givenMirrored(n1, seen()).when(seen(), pass('30d')).thenEvents();
  });

  it('is bounded in each namespace, and cannot hide behind the bound', () => {
    const world = givenMirrored(n1);
    for (let n = 0; n < limits.foreignHosts; n += limits.seenHosts) {
      const many = Array.from({ length: limits.seenHosts }, (_, i) => ({
        namespace: 'infra',
        name: `x${n + i}`,
        ...idle,
      }));
      world.and(agent('east', 'reportHosts', { seen: many }));
    }
    expect(seen({ bmcAddress: '192.0.2.9' })(world)).toEqual({ full: ['infra'] });
    expect(admit(world, { bmcAddress: '192.0.2.9' })).toMatchObject({
      allowed: false,
      message: expect.stringContaining('limit'),
    });
    expect(admit(world, { bmcAddress: '192.0.2.9', namespace: 'other' }).allowed).toBe(true);
    expect([seen()(world), seen({ name: 'again' })(world)]).toEqual([{ full: [] }, { full: ['infra'] }]);
    expect(driftOf(world).map(([kind]) => kind)).toEqual(['TooManyForeignHosts', 'ForeignHost', 'RefusedHost']);
  });

  it.each(['redfish://root:se/cr@t@192.0.2.1/x?token=1', 'root:secret@192.0.2.1/x'])(
    'leaves the secrets of %s behind',
    (address) => {
      expect(machineOf(address).bmcAddress).toMatch(/^(redfish:\/\/)?192\.0\.2\.1\/x$/);
    },
  );
});

describe('admission', () => {
  const west = { cluster: 'west' };

  it('lets in the first object for an unknown machine, and no other until that is known not to exist', () => {
    const world = givenMirrored(cluster('west'));
    expect(admit(world, { dryRun: true, name: 'trial' }).allowed).toBe(true);
    expect(admit(world).allowed).toBe(true);
    expect(admit(world, west)).toEqual({ allowed: false, message: 'another BareMetalHost already drives its machine' });
    expect(admit(world.and(gone(), pass('1h')), west).allowed).toBe(false);
    expect(world.ask('agents.foreignHosts', { cluster: 'east', epoch: 1, overdue: true }).items).toMatchObject([old]);
    expect(admit(world.and(gone()), west).allowed).toBe(true);
  });

  it('refuses a host that is placed elsewhere or nowhere, names nobody, and records that once', () => {
    for (const world of [givenMirrored(n1), givenMirrored(n1, claim('c'))]) {
      expect(admit(world)).toEqual({
        allowed: false,
        message: expect.stringContaining('not placed in this namespace'),
      });
      world.when((same) => admit(same)).thenEvents();
      expect([causesOf(world), driftOf(world)]).toEqual([[], [['RefusedHost', 'old', 'n1']]]);
      expect(driftOf(world.and(pass('1h')))).toEqual([]);
    }
  });

  it('only reports in a cluster that is set to, and blocks the host at once', () => {
    const world = givenMirrored(n1, run('clusters.apply', { name: 'east', foreignHosts: 'report' }));
    expect(admit(world)).toEqual({ allowed: true, message: expect.stringContaining('not placed') });
    expect(causesOf(world)).toEqual(['ForeignHost']);
  });

  it.each([
    [
      'was renamed while held',
      'n1',
      [claim('c', { target: at('east') }), run('hosts.update', { name: 'n1', newName: 'n2' })],
    ],
    [
      'was adopted with no import',
      'legacy',
      [run('claims.adopt', { tenant: 'a', name: 'c', hostNames: ['n1'], target: at('east') })],
    ],
  ])('takes the object of a host that %s for placed, and refuses a second', (_, name, steps) => {
    const own = { namespace: 'a', name, bmcAddress: 'redfish://192.0.2.1/redfish/v1/Systems/1' };
    const world = givenMirrored(cluster('west'), handOff, n1, ...steps, seen(own));
    expect(driftOf(world)).toEqual([]);
    expect(admit(world, { ...own, isNew: false }).allowed).toBe(true);
    expect(admit(world, { ...own, name: 'n2' }).allowed).toBe(false);
  });

  it("keeps no record of the agent's own object for a host whose address has no scheme", () => {
    const bare = host('n1', { bmc: { address: '192.0.2.1', credentialsName: 'n1' } });
    givenMirrored(cluster('west'), handOff, bare, claim('c', { target: at('east') }))
      .when((world) => expect(admit(world, { namespace: 'a', name: 'n1' }).allowed).toBe(true))
      .thenEvents();
  });

  it('quarantines nothing for an object in use that never came to exist', () => {
    const world = givenMirrored(n1, run('clusters.apply', { name: 'east', foreignHosts: 'report' }));
    admit(world, { inUse: true });
    expect(causesOf(world.and(pass('1m'), gone()))).toEqual([]);
  });

  it("lets in the agent's own object with no record, but no second one, nor a new one during the release", () => {
    const world = givenMirrored(cluster('west'), handOff, n1, claim('c', { target: at('east') }));
    const own = { namespace: 'a', name: 'n1', bmcAddress: 'redfish://192.0.2.1/redfish/v1/Systems/1' };
    world.when((same) => expect(admit(same, own).allowed).toBe(true)).thenEvents();
    expect([admit(world, { ...own, name: 'twin' }).allowed, admit(world, { ...own, ...west }).allowed]).toEqual([
      false,
      false,
    ]);
    const opened = [true, false].map(
      (open) => admit(world.and(report('east', 'openForMove', 'c', { open })), { ...own, ...west }).allowed,
    );
    expect(opened).toEqual([true, false]);
    world.and(release('c'));
    expect([admit(world, own).allowed, admit(world, { ...own, isNew: false }).allowed]).toEqual([false, true]);
  });

  it.each([[[]], [[n1]]])(
    'lets clusterctl carry a paused foreign object, and then only one of the two run',
    (steps) => {
      const world = givenMirrored(cluster('west'), ...steps, seen({ control: 'paused', inUse: true }));
      expect(admit(world, { ...west, name: 'other' }).allowed).toBe(false);
      expect(admit(world, { ...west, control: 'paused' }).allowed).toBe(true);
      expect(admit(world, { ...west, isNew: false }).allowed).toBe(true);
      expect(admit(world, { isNew: false }).allowed).toBe(false);
    },
  );

  it('refuses an address that can be read in two ways', () => {
    expect(admit(givenMirrored(), { bmcAddress: 'ipmi://192.0.2.010' })).toMatchObject({
      allowed: false,
      message: expect.stringContaining('leading zero'),
    });
  });
});

describe('a forced release', () => {
  const n2 = host('n2', { bmc: { address: '192.0.2.2', credentialsName: 'n2' } });
  const use = (inUse) => report('east', 'inUse', 'c', { host: 'n1', inUse });
  const stuck = () =>
    givenMirrored(
      cluster('west'),
      handOff,
      n1,
      n2,
      claim('c', { count: 2, target: at('east') }),
      use(true),
      release('c'),
      pass('6m'),
    );
  const force = release('c', { force: true, reason: 'lost' });

  it('is not the first thing that status offers', () => {
    expect(stuck().ask('fleet.status').attention).toMatchObject([
      {
        message: expect.stringContaining('First remove the Machines that use n1'),
        command: expect.stringMatching(/^kubectl get/),
      },
    ]);
  });

  it('quarantines the hosts that were last reported in use', () => {
    const statesOf = (world) => ['n1', 'n2'].map((name) => world.host(name).state);
    expect(statesOf(stuck().and(force))).toEqual(['Quarantined', 'Dirty']);
    expect(statesOf(stuck().and(run('hosts.release', { name: 'n1', reason: 'lost' })))).toEqual([
      'Quarantined',
      'Releasing',
    ]);
    expect(statesOf(stuck().and(use(false), force))).toEqual(['Dirty', 'Dirty']);
  });
});
