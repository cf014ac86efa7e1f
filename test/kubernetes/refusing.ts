import { describe, expect, it, onTestFinished } from 'vitest';
import { freePort } from '#devstack';
import { withRunningCluster } from './hand-off-moves.js';
import { clusterctlMove } from './stand-ins/clusterctl.js';
import { DETACHED, PAUSED } from './stand-ins/metal3.js';
import {
  addressOf,
  byHand,
  causesOf,
  driftOf,
  dryRun,
  eventsOf,
  headOf,
  IN_USE,
  outcomeOf,
  setStatus,
  untilRefusing,
  useWebhook,
  webhookOf,
} from './support/foreign.js';
import type { Kube, Thing } from './support/kube.js';
import { newTeam, shown, world } from './support/world.js';

const NOT_PLACED = 'is not placed in this namespace';
const DRIVEN = 'already drives its machine';
const DELETE_FOR_MOVE = 'clusterctl.cluster.x-k8s.io/delete-for-move';

const create = (kube: Kube, name: string, object: Thing) => outcomeOf(kube.create('BareMetalHost', name, object));
const change = (kube: Kube, name: string, patch: Thing) => outcomeOf(kube.patch('BareMetalHost', name, patch));
const annotate = (kube: Kube, name: string, annotations: Thing) => change(kube, name, { metadata: { annotations } });

async function reportOnly() {
  const { admin } = world.stack;
  await admin.clusters.apply({ name: 'east', foreignHosts: 'report' });
  onTestFinished(async () => void (await admin.clusters.apply({ name: 'east', foreignHosts: 'deny' })));
  await expect.poll(() => webhookOf(world.east)).toMatchObject({ failurePolicy: 'Ignore' });
}

const outages = {
  'the broker': async () => (await world.east.restartAgent({ relayed: true })).broker.cut(),
  'every agent': () => world.east.stopAgents(),
};

export function refusing() {
  useWebhook();

  it('if the ledger has not placed their machine there, without naming who has it', async () => {
    const [team, other] = [await newTeam({ hosts: 2 }), await newTeam({ hosts: 0 })];
    const [held, free] = team.hostNames as [string, string];
    await team.create('secret-project', { hostNames: [held] });
    const refusal = await create(other.east, 'rogue', byHand(await addressOf(held)));
    expect(refusal).toContain(NOT_PLACED);
    expect(refusal).not.toMatch(new RegExp(`secret-project|\\b${team.name}\\b`));
    expect(await driftOf(other)()).toEqual(['RefusedHost east rogue']);

    const { bootMACAddress } = await world.stack.admin.hosts.get({ name: free });
    expect(await create(team.east, 'by-mac', { spec: { online: true, bootMACAddress } })).toContain(NOT_PLACED);
    expect(await create(team.east, 'placed', byHand(await addressOf(held)))).toBe('admitted');
    expect(await create(team.east, 'twice', byHand(await addressOf(held)))).toContain(`placed ${DRIVEN}`);
    expect([await causesOf(held)(), await causesOf(free)()]).toEqual([[], []]);
  });

  it('but for one, of 32 that are created at once in two clusters and under several spellings', async () => {
    const team = await newTeam({ hosts: 0 });
    world.stack.dns.set('bmc.example', ['203.0.113.1']);
    const spellings = [
      '203.0.113.1',
      'ipmi://203.0.113.1:623',
      'ipmi://BMC.example',
      'redfish://203.0.113.1/redfish/v1/Systems/1',
      'redfish-virtualmedia+https://bmc.example:443/redfish/v1/Systems/1/',
    ];
    const places = [team.east, team.west, team.annex];
    const outcomes = await Promise.all(
      Array.from({ length: 32 }, (_, n) => create(places[n % 3]!, `h${n}`, byHand(spellings[n % 5]!))),
    );
    expect(outcomes.filter((outcome) => !outcome.includes(DRIVEN))).toEqual(['admitted']);
    expect((await Promise.all(places.map((kube) => kube.names('BareMetalHost')))).flat()).toHaveLength(1);
  });

  it('only for a moment after a creation that failed, and not after a dry run', async () => {
    const team = await newTeam({ hosts: 1 });
    const machine = byHand('203.0.113.2');
    const head = await headOf();
    expect(await outcomeOf(dryRun(team.east, 'tried', machine))).toBe('admitted');
    const taken = byHand(await addressOf(team.hostNames[0]!));
    expect(await outcomeOf(dryRun(team.east, 'tried', taken))).toContain(NOT_PLACED);
    expect(await headOf()).toBe(head);

    await team.east.create('BareMetalHost', 'exists', byHand('203.0.113.3'));
    expect(await create(team.east, 'exists', machine)).toContain('AlreadyExists');
    expect(await create(team.west, 'next', machine)).toContain(DRIVEN);
    await expect.poll(() => create(team.west, 'next', machine), { interval: 500 }).toBe('admitted');
    expect(await create(team.west, 'other', byHand('203.0.113.3'))).toContain(DRIVEN);
  });

  it('when they get another machine, or are unpaused or reattached', async () => {
    const team = await newTeam({ hosts: 1 });
    const { bootMACAddress, bmc } = await world.stack.admin.hosts.get({ name: team.hostNames[0]! });
    await team.east.create('BareMetalHost', 'a', byHand('203.0.113.4'));
    expect(await change(team.east, 'a', { spec: { bmc: { address: bmc!.address } } })).toContain(NOT_PLACED);
    expect(await change(team.east, 'a', { spec: { bootMACAddress } })).toContain(NOT_PLACED);

    await annotate(team.east, 'a', { [DETACHED]: '' });
    await setStatus(team.east, 'a', 'detached');
    await expect.poll(() => create(team.west, 'b', byHand('203.0.113.4'))).toBe('admitted');
    expect(await annotate(team.east, 'a', { [DETACHED]: null })).toContain(DRIVEN);

    await team.east.create('BareMetalHost', 'c', byHand('203.0.113.5', {}, { [PAUSED]: '' }));
    await world.stack.admin.hosts.register({ name: 'later', pool: team.name, bmc: { address: '203.0.113.5' } });
    expect(await annotate(team.east, 'c', { [PAUSED]: null })).toContain(NOT_PLACED);
    expect(await annotate(team.east, 'c', { [PAUSED]: null, [DETACHED]: '' })).toBe('admitted');
  });

  it("when a tenant unpauses them under clusterctl's annotation", async () => {
    const team = await newTeam({ hosts: 0 });
    await team.east.create('BareMetalHost', 'a', byHand('203.0.113.6', {}, { [PAUSED]: '' }));
    await world.stack.admin.hosts.register({ name: 'wanted', pool: team.name, bmc: { address: '203.0.113.6' } });
    const rules = [{ apiGroups: ['metal3.io'], resources: ['baremetalhosts'], verbs: ['get', 'patch'] }];
    const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: 'hosts' };
    await team.east.create('Role', 'hosts', { rules });
    await team.east.create('RoleBinding', 'hosts', { roleRef, subjects: [{ kind: 'User', name: 'tenant' }] });
    const words = ['annotate', 'baremetalhost', 'a', `--namespace=${team.name}`, `${PAUSED}-`, `${DELETE_FOR_MOVE}=`];
    await expect.poll(() => outcomeOf(world.east.kubectl(...words, '--as=tenant'))).toContain(NOT_PLACED);
    expect(await outcomeOf(world.east.kubectl(...words))).toBe('admitted');
  });

  it('by a replica that stands by', async () => {
    const port = String(await freePort());
    await world.east.restartAgent({ env: { HOSTLEDGER_AGENT_WEBHOOK: `https://127.0.0.1:${port}` } });
    const env = { HOSTLEDGER_AGENT_ID: 'standby', HOSTLEDGER_AGENT_WEBHOOK_PORT: port };
    const standby = await world.east.launch({ env });
    await untilRefusing(world.east);
    expect((await webhookOf(world.east))!.clientConfig.url).toContain(`:${port}/`);
    expect(await standby.metric('leader')).toBe(0);
  });

  describe.each(Object.entries(outages))('with %s away', (what, begin) => {
    const [first, second] = what === 'the broker' ? [10, 11] : [12, 13];

    it('all, and no other write is held up', async () => {
      const team = await newTeam({ hosts: 0 });
      await team.east.create('BareMetalHost', 'a', byHand(`203.0.113.${first}`));
      await begin();
      const admitted = [
        await change(team.east, 'a', { spec: { online: false, image: { url: 'http://images.example/a' } } }),
        await change(team.east, 'a', { metadata: { labels: { rack: 'r1' }, finalizers: ['example.com/hold'] } }),
        await setStatus(team.east, 'a', 'OK'),
        await annotate(team.east, 'a', { [PAUSED]: '' }),
      ];
      const refused = await Promise.all([
        create(team.east, 'b', byHand('203.0.113.99')),
        change(team.east, 'a', { spec: { bmc: { address: '203.0.113.99' } } }),
        annotate(team.east, 'a', { [PAUSED]: null }),
      ]);
      admitted.push(await outcomeOf(team.east.delete('BareMetalHost', 'a')));
      admitted.push(await change(team.east, 'a', { metadata: { finalizers: null } }));
      expect(admitted).toEqual(admitted.map(() => 'admitted'));
      const cause = what === 'the broker' ? 'broker cannot be asked' : 'connection refused';
      expect(refused).toEqual(refused.map(() => expect.stringContaining(cause)));
    });

    it('never, if the cluster only reports', async () => {
      const team = await newTeam({ hosts: 0 });
      await reportOnly();
      await begin();
      await expect.poll(() => create(team.east, 'a', byHand(`203.0.113.${second}`))).toBe('admitted');
    });
  });

  it('only in words, if the cluster only reports', async () => {
    const team = await newTeam({ hosts: 1 });
    const [host] = team.hostNames as [string];
    await reportOnly();
    const { spec } = byHand(await addressOf(host));
    const object = { apiVersion: 'metal3.io/v1alpha1', kind: 'BareMetalHost', metadata: { name: 'rogue' }, spec };
    const words = ['create', `--namespace=${team.name}`, `--filename=${world.east.file(JSON.stringify(object))}`];
    expect(await outcomeOf(world.east.kubectl(...words, '--warnings-as-errors'))).toContain('would refuse this');
    await shown(team.east, 'BareMetalHost', 'rogue');
    expect(await causesOf(host)()).toEqual(['ForeignHost']);
  });

  it('not when clusterctl moves them, be they in the ledger or not', async () => {
    const team = await newTeam({ hosts: 0 });
    const names = ['known', 'known-spare', 'unknown', 'unknown-spare'];
    const running = names.filter((name) => !name.endsWith('spare'));
    await team.east.create('Cluster', 'prod', { spec: { paused: false } });
    for (const [at, name] of names.entries()) {
      const address = `203.0.113.${20 + at}`;
      await team.east.create('BareMetalHost', name, byHand(address, running.includes(name) ? IN_USE : {}));
      if (name.startsWith('known')) await world.stack.admin.hosts.register({ name, pool: team.name, bmc: { address } });
    }
    const providerPauses = (kube: Kube, value: string | null) =>
      Promise.all(running.map((name) => annotate(kube, name, { [PAUSED]: value })));
    await clusterctlMove(team.east, team.west, { after: (step) => step === 'paused' && providerPauses(team.east, '') });
    await expect.poll(() => providerPauses(team.west, null)).toEqual(['admitted', 'admitted']);
    expect(await team.west.names('BareMetalHost')).toEqual(names);
    const drift = async () => (await driftOf(team)()).filter((line) => !line.startsWith('RefusedHost'));
    await expect.poll(drift).toEqual(['ForeignHost west known', 'ForeignHost west known-spare']);
    const again = () => outcomeOf(dryRun(team.east, 'unknown', byHand('203.0.113.22')));
    await expect.poll(again).toContain(DRIVEN);
  });

  it("and the agent's own are not, when they are handed off, moved by clusterctl and released", async () => {
    const { team, metal3, running, move, expectUnharmedIn } = await withRunningCluster();
    await move(false);
    await expectUnharmedIn(team.west);
    await metal3.giveUp(team.west, running);
    await team.west.delete('BareMetalClaim', 'nodes');
    await expect.poll(team.states).toEqual(['Available', 'Available']);
    expect(await eventsOf(team, 'ForeignHostRefused')).toEqual([]);
    expect(await Promise.all(team.hostNames.map((name) => causesOf(name)()))).toEqual([[], []]);
  });
}
