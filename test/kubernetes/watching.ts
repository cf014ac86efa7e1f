import { expect, it, onTestFinished } from 'vitest';
import { limits } from '#contracts';
import { inParallel } from '../bench/statistics.js';
import { PAUSED } from './stand-ins/metal3.js';
import { addressOf, byHand, causesOf, driftOf, eventsOf, headOf, IN_USE, setStatus } from './support/foreign.js';
import type { Thing } from './support/kube.js';
import type { Exchange } from './support/relay.js';
import { deferred, isWrite } from './support/site.js';
import { gone, newTeam, saying, shown, type Team, world } from './support/world.js';

const isReport = ({ path }: Exchange) => path.includes('/report-hosts');
const isPoll = ({ path, body }: Exchange) => path.includes('/foreign-hosts') && JSON.parse(body).overdue;

/** A team whose first host has its BareMetalHost, which runs. */
async function handedOff(hosts: number) {
  const team = await newTeam({ hosts, handOff: true });
  const [name] = team.hostNames as [string];
  await team.create('nodes', { hostNames: [name] });
  await shown(team.east, 'BareMetalHost', name);
  await expect
    .poll(async () => (await team.east.get('BareMetalHost', name))!.metadata.annotations[PAUSED])
    .toBeUndefined();
  return { team, name };
}

/** Restarts the east's agent, and holds back its reports of BareMetalHosts until the returned function is called. */
async function withReportsHeld(team: Team, host: string) {
  const agent = await world.east.restartAgent({ relayed: true });
  const [arrived, released] = [deferred(), deferred()];
  onTestFinished(released.resolve);
  agent.broker.before = (exchange) => (isReport(exchange) ? (arrived.resolve(), released.promise) : undefined);
  await team.annex.create('BareMetalHost', 'rogue', byHand(await addressOf(host), IN_USE));
  await arrived.promise;
  return released.resolve;
}

export function watching() {
  it('from when the CRD is installed, without hand-off, and a host in use is quarantined when its object goes', async () => {
    const team = await newTeam({ hosts: 1 });
    const [host] = team.hostNames as [string];
    await world.east.install('BareMetalHost');
    const address = (await addressOf(host)).replace('://', '+https://root:hush@');
    await team.annex.create('BareMetalHost', 'rogue', byHand(address, IN_USE));
    await expect.poll(causesOf(host)).toEqual(['ForeignHost']);
    expect(await driftOf(team)()).toEqual(['ForeignHost east rogue']);
    expect(await team.create('web')).toMatchObject({ phase: 'Pending' });
    expect(JSON.stringify(await world.stack.sql('select data from events'))).not.toContain('hush');

    await team.annex.delete('BareMetalHost', 'rogue');
    await expect.poll(team.states).toEqual(['Quarantined']);
    expect(await driftOf(team)()).toEqual([]);
  });

  it('as they change their machine, also across clusters and for a host that is registered later', async () => {
    const team = await newTeam({ hosts: 1 });
    const [host] = team.hostNames as [string];
    await Promise.all([world.east.install('BareMetalHost'), world.west.install('BareMetalHost')]);
    await team.east.create('BareMetalHost', 'a', byHand(await addressOf(host)));
    await team.west.create('BareMetalHost', 'b', byHand('198.51.100.1'));
    await expect.poll(causesOf(host)).toEqual(['ForeignHost']);
    await team.east.patch('BareMetalHost', 'a', { spec: { bmc: { address: 'ipmi://198.51.100.1:623' } } });
    await expect.poll(driftOf(team)).toEqual(['DuplicateHost east a', 'DuplicateHost west b']);
    expect(await causesOf(host)()).toEqual([]);
    await world.stack.admin.hosts.register({ name: 'late', pool: team.name, bmc: { address: 'ipmi://198.51.100.1' } });
    expect(await causesOf('late')()).toEqual(['ForeignHost', 'ForeignHost']);
  });

  it('by a restarted agent, which reports only what changed while it was away', async () => {
    const team = await newTeam({ hosts: 0 });
    await world.east.install('BareMetalHost');
    const count = 2 * limits.seenHosts + 1;
    await world.east.stopAgents();
    await inParallel(count, 8, (n) =>
      team.east.create('BareMetalHost', `h${n}`, byHand(`redfish://198.51.100.2/redfish/v1/Systems/${n}`)),
    );
    await world.east.restartAgent();
    await expect.poll(async () => (await eventsOf(team, 'ForeignHostSeen')).length).toBe(count);

    const idle = await world.east.restartAgent({ relayed: true });
    const head = await headOf();
    await expect.poll(() => idle.broker.exchanges.filter(isPoll).length).toBeGreaterThan(1);
    expect([...idle.broker.exchanges.filter(isReport), ...idle.api.exchanges.filter(isWrite)]).toEqual([]);
    expect(await headOf()).toBe(head);

    await world.east.stopAgents();
    await team.east.delete('BareMetalHost', 'h1');
    await team.east.patch('BareMetalHost', 'h2', { spec: IN_USE });
    const { broker } = await world.east.restartAgent({ relayed: true });
    await expect.poll(() => eventsOf(team, 'ForeignHostGone')).toMatchObject([{ name: 'h1' }]);
    const sent = broker.exchanges.filter(isReport).map(({ body }) => JSON.parse(body));
    expect(sent.flatMap(({ seen }) => seen)).toMatchObject([{ name: 'h2', inUse: true }]);
  });

  it("but not under 0.1.0's rights, with which the agent serves claims, lifts no block and says what it lacks", async () => {
    const { east } = world;
    const team = await newTeam({ hosts: 2 });
    const [host] = team.hostNames as [string];
    await east.install('BareMetalHost');
    await team.annex.create('BareMetalHost', 'rogue', byHand(await addressOf(host)));
    await expect.poll(causesOf(host)).toEqual(['ForeignHost']);
    const { rules } = (await east.kube.get('ClusterRole', 'hostledger-agent'))!;
    const grant = (some: Thing[]) => east.kube.patch('ClusterRole', 'hostledger-agent', { rules: some });
    await grant(rules.filter(({ apiGroups }: Thing) => apiGroups[0] !== 'metal3.io'));
    try {
      const agent = await east.restartAgent({ env: { HOSTLEDGER_AGENT_HAND_OFF: 'false' } });
      const claim = await team.create('web');
      await shown(team.east, 'BareMetalClaim', 'web', { status: { phase: 'Bound' } });
      await team.client.claims.release({ id: claim.id });
      await expect.poll(() => team.phaseOf(claim)).toBe('Released');
      expect((await fetch(`${agent.url}/readyz`)).status).toBe(200);
      expect(await agent.metric('watches_hosts')).toBe(0);
      expect(east.logs.filter((line) => line.includes('needs get, list and watch on baremetalhosts'))).toHaveLength(1);
      expect(await causesOf(host)()).toEqual(['ForeignHost']);
      await team.annex.delete('BareMetalHost', 'rogue');
    } finally {
      await grant(rules);
    }
    await expect.poll(causesOf(host)).toEqual([]);
    east.forbidden.length = 0;
  });

  it('and none is called gone while the list fails', async () => {
    const team = await newTeam({ hosts: 1 });
    const [host] = team.hostNames as [string];
    await world.east.install('BareMetalHost');
    await team.annex.create('BareMetalHost', 'rogue', byHand(await addressOf(host)));
    await expect.poll(causesOf(host)).toEqual(['ForeignHost']);
    await world.east.stopAgents();
    const agent = await world.east.launch({ relayed: true });
    let failures = 0;
    agent.api.before = ({ path }) => {
      if (path.includes('/baremetalhosts') && ++failures < 5) throw new Error('the connection is cut');
    };
    await agent.synced;
    expect(failures).toBeGreaterThan(4);
    expect(agent.broker.exchanges.filter(isReport)).toEqual([]);
    expect(await causesOf(host)()).toEqual(['ForeignHost']);
  });

  it("while the agent's own are not, until they are copied or pointed at another machine", async () => {
    const { team, name } = await handedOff(3);
    const [, second, third] = team.hostNames as [string, string, string];
    await world.east.restartAgent();
    expect(await eventsOf(team, 'ForeignHostSeen')).toEqual([]);

    const { labels } = (await team.east.get('BareMetalHost', name))!.metadata;
    await team.east.create('BareMetalHost', 'a-copy', { ...byHand(await addressOf(second)), metadata: { labels } });
    await expect.poll(causesOf(second)).toEqual(['ForeignHost']);
    await setStatus(team.east, name, 'detached');
    await team.east.patch('BareMetalHost', name, { spec: { bmc: { address: await addressOf(third) } } });
    await expect.poll(causesOf(third)).toEqual(['ForeignHost']);
  });

  it('and a host that is renamed keeps its object, with no block', async () => {
    const { team, name } = await handedOff(1);
    await world.stack.admin.hosts.update({ name, newName: 'renamed' });
    await expect.poll(() => eventsOf(team, 'ForeignHostSeen')).toMatchObject([{ name }]);
    expect(await causesOf('renamed')()).toEqual([]);
    await team.client.claims.release({ name: 'nodes' });
    await expect
      .poll(() => world.stack.admin.hosts.get({ name: 'renamed' }))
      .toMatchObject({ state: 'Available', blocks: [] });
  });

  it('and a release reports nothing, while what a forced release leaves is foreign', async () => {
    const { team, name } = await handedOff(1);
    await team.client.claims.release({ name: 'nodes' });
    await gone(team.east, 'BareMetalHost', name);
    await expect.poll(team.states).toEqual(['Available']);
    await world.east.settled();
    expect(await eventsOf(team, 'ForeignHostSeen')).toEqual([]);

    const claim = await team.create('again');
    await shown(team.east, 'BareMetalHost', name);
    await world.east.settled();
    await team.east.patch('BareMetalHost', name, { spec: IN_USE });
    await world.stack.admin.claims.release({ id: claim.id, force: true, reason: 'lost' });
    await expect.poll(driftOf(team)).toEqual([`ForeignHost east ${name}`]);
  });

  it('before a host is let go', async () => {
    const team = await newTeam({ hosts: 1 });
    await world.east.install('BareMetalHost');
    const claim = await team.create('web');
    await shown(team.east, 'BareMetalClaim', 'web');
    const next = await team.create('next');
    const release = await withReportsHeld(team, team.hostNames[0]!);
    await team.client.claims.release({ id: claim.id });
    await gone(team.east, 'BareMetalClaim', 'web');
    await team.create('probe');
    await shown(team.east, 'BareMetalClaim', 'probe');
    release();
    await expect.poll(() => team.phaseOf(claim)).toBe('Released');
    expect(await team.phaseOf(next)).toBe('Pending');
  });

  it("before one of the agent's own may run", async () => {
    const team = await newTeam({ hosts: 1, handOff: true });
    const [host] = team.hostNames as [string];
    const release = await withReportsHeld(team, host);
    await team.create('nodes');
    await shown(team.east, 'BareMetalHost', host, {
      metadata: { annotations: { [PAUSED]: 'hostledger.io/confirmed' } },
    });
    release();
    await expect.poll(() => team.claim('nodes')).toMatchObject(saying('HandedOff', 'ForeignHost'));
    await world.east.settled();
    expect((await team.east.get('BareMetalHost', host))!.metadata.annotations).toHaveProperty([PAUSED]);
  });
}
