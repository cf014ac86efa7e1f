import { expect, it } from 'vitest';
import { BLOCKING } from './clusterctl.js';
import { conditionOf } from './support/kube.js';
import { gone, having, newTeam, READY, saying, shown, world } from './support/world.js';

const ANNOTATION = 'cluster.x-k8s.io/paused';
const PAUSED = having({ type: 'Paused', status: 'True' });

export function pause() {
  it('works without Cluster API, and follows a Cluster once that is installed', async () => {
    const team = await newTeam();
    expect(await world.west.kube.get('CustomResourceDefinition', 'clusters.cluster.x-k8s.io')).toBeUndefined();
    await team.west.create('BareMetalClaim', 'nodes', { spec: { clusterName: 'prod' } });
    await shown(team.west, 'BareMetalClaim', 'nodes', READY);
    await world.west.install('Cluster');
    await team.west.create('Cluster', 'prod', { spec: { paused: true } });
    await expect.poll(() => team.claim('nodes')).toMatchObject(PAUSED);
  });

  it.for([
    ['spec.paused', 'Cluster', (on: boolean) => ({ spec: { paused: on } })],
    [
      "the Cluster's annotation",
      'Cluster',
      (on: boolean) => ({ metadata: { annotations: { [ANNOTATION]: on ? '' : null } } }),
    ],
    [
      'its own annotation',
      'BareMetalClaim',
      (on: boolean) => ({ metadata: { annotations: { [ANNOTATION]: on ? '' : null } } }),
    ],
  ] as const)('gains and loses no host under %s', async ([, kind, pausing]) => {
    const team = await newTeam();
    await team.east.create('Cluster', 'prod', { spec: { paused: false } });
    await team.east.create('Cluster', 'other', { spec: { paused: false } });
    await team.east.create('BareMetalClaim', 'prod', { spec: { clusterName: 'prod' } });
    await shown(team.east, 'BareMetalClaim', 'prod', READY);
    await team.east.patch(kind, 'prod', pausing(true));
    await shown(team.east, 'BareMetalClaim', 'prod', { status: PAUSED });
    await team.east.patch('BareMetalClaim', 'prod', { spec: { count: 2 } });
    await shown(team.east, 'BareMetalClaim', 'prod', { status: { hostCount: 1, ...saying('Ready', 'Paused') } });
    await team.create('unaffected');
    expect(conditionOf(await shown(team.east, 'BareMetalClaim', 'unaffected', READY), 'Paused')).toBeUndefined();

    await team.east.delete('BareMetalClaim', 'prod');
    await shown(team.east, 'BareMetalClaim', 'prod', { status: saying('Accepted', 'FailedPrecondition', 'is paused') });
    expect((await team.claim('prod')).phase).toBe('Bound');
    await team.east.patch(kind, 'prod', pausing(false));
    await gone(team.east, 'BareMetalClaim', 'prod');
    await expect.poll(async () => (await team.states()).sort()).toEqual(['Available', 'Available', 'Bound']);
  });

  it.for([{ clusterName: 'prod' }, {}])(
    'releases nothing under a pause that its watch has yet to show: %j',
    async (spec) => {
      const team = await newTeam();
      await team.east.create('Cluster', 'prod', { spec: { paused: false } });
      await team.east.create('BareMetalClaim', 'nodes', { spec });
      await shown(team.east, 'BareMetalClaim', 'nodes', { ...BLOCKING, ...READY });
      const { api } = await world.east.restartAgent({});
      const asked = (text: string) => api.exchanges.filter(({ path }) => path.includes(text)).length;
      await expect.poll(() => api.silenceWatches('/clusters')).toBe(true);
      await team.east.patch('Cluster', 'prod', { spec: { paused: true } });
      await team.east.delete('BareMetalClaim', 'nodes');
      await expect.poll(() => asked('/clusters?fieldSelector')).toBeGreaterThan(1);
      expect((await team.claim('nodes')).phase).toBe('Bound');
    },
  );

  it('keeps a claim that names no Cluster while all are paused, also from a deletion that comes with the pause', async () => {
    const team = await newTeam();
    await team.east.create('Cluster', 'prod', { spec: { paused: false } });
    await team.east.create('BareMetalClaim', 'nodes', { spec: {} });
    await shown(team.east, 'BareMetalClaim', 'nodes', { ...BLOCKING, ...READY });
    await world.east.stopAgents();
    await team.east.patch('Cluster', 'prod', { spec: { paused: true } });
    await team.east.delete('BareMetalClaim', 'nodes');
    await world.east.restartAgent();
    await shown(team.east, 'BareMetalClaim', 'nodes', {
      status: saying('Accepted', 'FailedPrecondition', 'is paused'),
    });
    await team.east.patch('Cluster', 'prod', { spec: { paused: false } });
    await gone(team.east, 'BareMetalClaim', 'nodes');
  });

  it('releases a claim whose lease has run out only when the pause ends', async () => {
    const team = await newTeam();
    await team.east.create('Cluster', 'prod', { spec: { paused: true } });
    const claim = await team.create('leased', { workloadCluster: 'prod', lease: '1h' });
    await expect.poll(() => team.claim('leased')).toMatchObject(PAUSED);
    const { expiresAt } = await team.client.claims.update({ id: claim.id, lease: '1ms' });
    await expect.poll(() => Date.now()).toBeGreaterThan(Date.parse(expiresAt!));
    // Any command makes the broker end what is due.
    await team.create('later');
    expect(await team.phaseOf(claim)).toBe('Bound');
    await team.east.patch('Cluster', 'prod', { spec: { paused: false } });
    await expect.poll(() => team.phaseOf(claim)).toBe('Released');
  });
}
