import { beforeAll, expect, it } from 'vitest';
import { clusterctlMove } from './stand-ins/clusterctl.js';
import { conditionOf, type Kube } from './support/kube.js';
import { killedAtEachStep } from './support/site.js';
import { gone, newTeam, READY, saying, shown, type Team, world } from './support/world.js';

const MOVE = 'clusterctl.cluster.x-k8s.io/move';
const BLOCK = 'clusterctl.cluster.x-k8s.io/block-move';
export const BLOCKING = { metadata: { labels: { [MOVE]: '' }, annotations: { [BLOCK]: '' } } };

/** A Cluster with a claim that an object owns and that uses a class, and a claim of the API that names no Cluster. */
async function withCluster() {
  const team = await newTeam();
  await team.east.create('Cluster', 'prod', { spec: { paused: false } });
  await team.east.create('HostClass', 'std', { spec: { selector: 'rack' } });
  await team.east.create('BareMetalClaim', 'nodes', {
    spec: { count: 2, clusterName: 'prod', classRef: { name: 'std' } },
  });
  await shown(team.east, 'BareMetalClaim', 'nodes', { ...BLOCKING, ...READY });
  await team.create('loose');
  await shown(team.east, 'BareMetalClaim', 'loose', { ...BLOCKING, ...READY });
  return { team, before: (await team.client.claims.list()).items };
}

export async function runsIn(team: Team, kube: Kube, name: string) {
  await expect.poll(() => team.claim(name)).toMatchObject({ target: team.placeOf(kube) });
  await shown(kube, 'BareMetalClaim', name, BLOCKING);
  await expect.poll(async () => conditionOf(await team.claim(name), 'Paused')).toBeUndefined();
}

async function expectMoved({ team, before }: Awaited<ReturnType<typeof withCluster>>) {
  for (const { id, name, hosts } of before) {
    await runsIn(team, team.west, name);
    await shown(team.west, 'BareMetalClaim', name, { status: { claimId: id, hosts } });
  }
  await shown(team.west, 'HostClass', 'std', { status: { copy: false } });
  await gone(team.east, 'HostClass', 'std');
  expect(await team.east.names('BareMetalClaim')).toEqual([]);
  const history = (await team.history()).filter((type) => /^Claim(Requested|Ended|Moved)/.test(type));
  expect(history).toEqual(['ClaimRequested', 'ClaimRequested', 'ClaimMoved', 'ClaimMoved']);
}

export function clusterctl() {
  beforeAll(() => world.west.install('Cluster'));

  it('leads to adoption, also if the claims arrive before their Cluster', async () => {
    const set = await withCluster();
    const { team } = set;
    const after = async (step: string) => {
      if (step !== 'deleted') return;
      await shown(team.west, 'BareMetalClaim', 'nodes', { status: saying('Paused', 'ClusterPaused') });
    };
    await clusterctlMove(team.east, team.west, { claimsFirst: true, after });
    await expectMoved(set);
    await team.west.delete('BareMetalClaim', 'nodes');
    await expect.poll(async () => (await team.states()).sort()).toEqual(['Available', 'Available', 'Bound']);
  });

  it("goes through when the source's agent dies half-way, and the target's is late", async () => {
    const set = await withCluster();
    await world.west.stopAgents();
    const after = (step: string) => step === 'unblocked' && world.east.agent!.kill();
    await clusterctlMove(set.team.east, set.team.west, { after });
    await world.east.restartAgent();
    expect(await set.team.east.names('BareMetalClaim')).toEqual([]);
    await world.west.restartAgent();
    await expectMoved(set);
  });

  it('comes back to a cluster whose agent slept through its leaving', async () => {
    const { team, before } = await withCluster();
    await clusterctlMove(team.east, team.west, { after: (step) => step === 'unblocked' && world.east.agent!.kill() });
    for (const { name } of before) await runsIn(team, team.west, name);
    await clusterctlMove(team.west, team.east);
    await world.east.restartAgent();
    for (const { name, hosts } of before) {
      await runsIn(team, team.east, name);
      await shown(team.east, 'BareMetalClaim', name, { status: { hosts } });
    }
  });

  it('goes through though both agents are killed at each step', async () => {
    const set = await withCluster();
    let inTarget = 0;
    const inSource = await killedAtEachStep(world.east, async () => {
      inTarget = await killedAtEachStep(world.west, async () => {
        await clusterctlMove(set.team.east, set.team.west);
        await expectMoved(set);
      });
    });
    expect(Math.min(inSource, inTarget)).toBeGreaterThanOrEqual(8);
  });

  it("ends the wait when the source's Cluster is unpaused, or on an admin's order", async () => {
    const { team, before } = await withCluster();
    const open = async () => {
      await team.east.patch('Cluster', 'prod', { spec: { paused: true } });
      const annotations = async () =>
        (await team.east.list('BareMetalClaim')).map(({ metadata }) => metadata.annotations);
      await expect.poll(annotations).toEqual([undefined, undefined]);
      expect(await team.claim('loose')).toMatchObject(saying('Paused', 'OpenForMove'));
    };
    await open();
    await team.east.delete('BareMetalClaim', 'loose');
    await world.east.restartAgent();
    expect(await team.east.names('BareMetalClaim')).toEqual(['nodes']);
    await team.east.patch('Cluster', 'prod', { spec: { paused: false } });
    for (const { name } of before) await runsIn(team, team.east, name);

    await open();
    await team.east.delete('Cluster', 'prod');
    for (const { id, name } of before) {
      await world.stack.admin.claims.closeMove({ id, reason: 'given up' });
      await expect.poll(async () => conditionOf(await team.claim(name), 'Paused')).toBeUndefined();
      await expect
        .poll(async () => (await team.east.get('BareMetalClaim', name))?.metadata.labels)
        .not.toHaveProperty([MOVE]);
    }
  });

  it('adopts nothing for a copy, or for an object of another tenant', async () => {
    const [{ team, before }, other] = [await withCluster(), await newTeam({ hosts: 0 })];
    const { metadata, spec } = (await team.east.get('BareMetalClaim', 'nodes'))!;
    const copy = { metadata: { labels: metadata.labels, finalizers: metadata.finalizers }, spec };
    await team.west.create('BareMetalClaim', 'nodes', copy);
    await shown(team.west, 'BareMetalClaim', 'nodes', {
      status: saying('Accepted', 'FailedPrecondition', 'adopts nothing'),
    });
    await team.west.delete('BareMetalClaim', 'nodes');
    await gone(team.west, 'BareMetalClaim', 'nodes');

    await team.east.patch('Cluster', 'prod', { spec: { paused: true } });
    await expect.poll(() => team.claim('nodes')).toMatchObject(saying('Paused', 'OpenForMove'));
    for (const [kube, name] of [
      [other.east, 'nodes'],
      [other.west, 'nodes'],
      [team.west, 'renamed'],
    ] as const) {
      await kube.create('BareMetalClaim', name, copy);
      const { status } = await shown(kube, 'BareMetalClaim', name, { status: saying('Accepted', 'NotFound') });
      expect(status.hosts).toBeUndefined();
      await kube.delete('BareMetalClaim', name);
    }
    expect((await team.client.claims.list()).items).toMatchObject(
      before.map(({ id, hosts, target }) => ({ id, hosts, target })),
    );
  });
}
