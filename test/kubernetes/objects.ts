import { expect, it } from 'vitest';
import { deferred, isWrite, killedAtEachStep } from './support/site.js';
import { deleteSlowly } from './support/slow-deletions.js';
import { gone, newTeam, READY, saying, shown, world } from './support/world.js';

export function objects() {
  it('applies, waits, scales and deletes', async () => {
    const team = await newTeam();
    const kubectl = (...args: string[]) => world.east.kubectl('-n', team.name, ...args);
    const manifest =
      'apiVersion: hostledger.io/v1alpha1\nkind: BareMetalClaim\nmetadata: {name: web}\nspec: {count: 2}\n';
    await kubectl('apply', '-f', world.east.file(manifest));
    await kubectl('wait', '--for=condition=Ready', 'baremetalclaim/web');
    const claim = await team.claim('web');
    expect(claim).toMatchObject({ managedBy: 'object', tenant: team.name, phase: 'Bound', count: 2 });

    await kubectl('scale', '--replicas=3', 'baremetalclaim/web');
    await shown(team.east, 'BareMetalClaim', 'web', { status: { hostCount: 3, observedGeneration: 2 } });
    await team.east.patch('BareMetalClaim', 'web', { spec: { count: 2, shed: [team.hostNames[1]] } });
    await expect.poll(team.states).toEqual(['Bound', 'Available', 'Bound']);
    await kubectl('delete', 'baremetalclaim/web');
    await expect.poll(team.states).toEqual(['Available', 'Available', 'Available']);
    expect(await team.client.claims.get({ id: claim.id })).toMatchObject({ endCause: 'ObjectDeleted' });
  });

  it('shows refusals and reasons for waiting as conditions and events', async () => {
    const team = await newTeam({ hosts: 1 });
    await team.east.create('BareMetalClaim', 'ask', { spec: { pool: 'default' } });
    await shown(team.east, 'BareMetalClaim', 'ask', { status: saying('Ready', 'NotFound', 'no pool named default') });
    await team.east.patch('BareMetalClaim', 'ask', { spec: { pool: null, selector: 7 } });
    await shown(team.east, 'BareMetalClaim', 'ask', { status: saying('Accepted', 'Invalid', 'spec.selector') });
    await team.east.patch('BareMetalClaim', 'ask', { spec: { selector: null, count: 2 } });
    await shown(team.east, 'BareMetalClaim', 'ask', {
      status: { phase: 'Pending', ...saying('Ready', 'ExceedsPool') },
    });
    await team.east.patch('BareMetalClaim', 'ask', { spec: { count: 1 } });
    await shown(team.east, 'BareMetalClaim', 'ask', READY);
    await team.east.patch('BareMetalClaim', 'ask', { spec: { selector: 'rack=r9' } });
    const status = { phase: 'Bound', hostCount: 1, ...saying('Ready', 'FailedPrecondition', 'cannot change') };
    await shown(team.east, 'BareMetalClaim', 'ask', { spec: { selector: 'rack=r9' }, status });
    await expect
      .poll(async () => (await team.east.list('Event')).map(({ type, reason }) => `${type} ${reason}`).sort())
      .toEqual([
        'Normal Ready',
        'Warning ExceedsPool',
        'Warning FailedPrecondition',
        'Warning Invalid',
        'Warning NotFound',
      ]);
  });

  it('books hosts ahead, lends them meanwhile, and binds at the start', async () => {
    const team = await newTeam({ hosts: 1 });
    const inDays = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString().replace(/\.\d+/, '');
    await team.east.create('BareMetalClaim', 'train', { spec: { startAt: inDays(2), lease: '1d' } });
    await shown(team.east, 'BareMetalClaim', 'train', { status: { phase: 'Pending', ...saying('Booked', 'Booked') } });
    await team.east.create('BareMetalClaim', 'clash', { spec: { startAt: inDays(2.5), lease: '1d' } });
    await shown(team.east, 'BareMetalClaim', 'clash', {
      status: saying('Accepted', 'FailedPrecondition', 'earliest start'),
    });
    await team.east.delete('BareMetalClaim', 'clash');
    await team.east.create('BareMetalClaim', 'sweep', { spec: { preemptible: true } });
    await shown(team.east, 'BareMetalClaim', 'sweep', READY);
    expect(await team.claim('sweep')).toMatchObject({ preemptible: true, phase: 'Bound' });

    await team.east.delete('BareMetalClaim', 'sweep');
    await expect.poll(team.states).toEqual(['Available']);
    await team.east.patch('BareMetalClaim', 'train', { spec: { startAt: inDays(0) } });
    await shown(team.east, 'BareMetalClaim', 'train', READY);
  });

  it('lets a claim that never got a host go at once', async () => {
    const team = await newTeam({ hosts: 0 });
    await team.east.create('BareMetalClaim', 'waits');
    await team.east.create('BareMetalClaim', 'refused', { spec: { pool: 'default' } });
    await shown(team.east, 'BareMetalClaim', 'waits', { status: { phase: 'Pending' } });
    await shown(team.east, 'BareMetalClaim', 'refused', { status: saying('Accepted', 'NotFound') });
    for (const name of ['waits', 'refused']) await team.east.delete('BareMetalClaim', name);
    await expect.poll(() => team.east.names('BareMetalClaim')).toEqual([]);
    await expect.poll(async () => (await team.client.claims.list()).items).toEqual([]);
  });

  it("takes the tenant from the namespace, and leaves a manifest's spec and labels alone", async () => {
    const [team, other] = [await newTeam(), await newTeam({ hosts: 0 })];
    const labels = { 'hostledger.io/tenant': other.name, 'app.kubernetes.io/managed-by': 'flux' };
    const manifest = { metadata: { labels }, spec: { clusterName: 'prod' } };
    await team.east.apply('BareMetalClaim', 'git', manifest);
    const object = await shown(team.east, 'BareMetalClaim', 'git', READY);
    expect(object.spec).toEqual(manifest.spec);
    expect(object.metadata.labels).toMatchObject({ ...labels, 'cluster.x-k8s.io/cluster-name': 'prod' });
    expect(await team.east.apply('BareMetalClaim', 'git', manifest)).toEqual(object);
    expect(await team.claim('git')).toMatchObject({ tenant: team.name, workloadCluster: 'prod' });
    await team.east.apply('BareMetalClaim', 'git', { ...manifest, spec: {} });
    const changed = await shown(team.east, 'BareMetalClaim', 'git', { status: { observedGeneration: 2 } });
    expect(changed.metadata.labels).not.toHaveProperty(['cluster.x-k8s.io/cluster-name']);

    const nobodys = world.east.kube.in('default');
    await nobodys.create('BareMetalClaim', 'stray', { metadata: { labels } });
    const stray = await shown(nobodys, 'BareMetalClaim', 'stray', {
      status: saying('Ready', 'FailedPrecondition', 'no tenant'),
    });
    expect(stray.metadata.finalizers).toBeUndefined();
    await nobodys.delete('BareMetalClaim', 'stray');
  });

  it('makes one claim and releases it once, though the agent is killed at each step', async () => {
    const team = await newTeam();
    const steps = await killedAtEachStep(world.east, async () => {
      await team.east.create('BareMetalClaim', 'once', { spec: { count: 2 } });
      const { status } = await shown(team.east, 'BareMetalClaim', 'once', READY);
      await team.east.delete('BareMetalClaim', 'once');
      await expect.poll(() => team.phaseOf({ id: status.claimId })).toBe('Released');
    });
    expect(steps).toBeGreaterThanOrEqual(7);
    expect((await team.history()).filter((type) => /^Claim(Requested|Bound|Ended)/.test(type))).toHaveLength(3);
    expect(await team.east.names('BareMetalClaim')).toEqual([]);
  });

  it('releases nothing for mere absence, and gives the claim to the manifest when it is applied again', async () => {
    const team = await newTeam();
    await team.east.apply('BareMetalClaim', 'lost', { spec: { count: 2 } });
    const { status } = await shown(team.east, 'BareMetalClaim', 'lost', READY);
    await world.east.stopAgents();
    await team.east.patch('BareMetalClaim', 'lost', { metadata: { finalizers: null } });
    await team.east.delete('BareMetalClaim', 'lost');
    await world.east.restartAgent();
    await expect
      .poll(() => team.claim('lost'))
      .toMatchObject({ phase: 'Bound', ...saying('Mirrored', 'ObjectMissing') });
    await team.east.apply('BareMetalClaim', 'lost', { spec: { count: 2 } });
    await shown(team.east, 'BareMetalClaim', 'lost', { status: { claimId: status.claimId, hosts: status.hosts } });
    await team.east.delete('BareMetalClaim', 'lost');
    await expect.poll(() => team.phaseOf({ id: status.claimId })).toBe('Released');
  });

  it('releases the claim of an object whose deletion overlooked the new finalizer', async () => {
    const team = await newTeam({ hosts: 1 });
    const { api } = await world.east.restartAgent({});
    const [deleting, deleted] = [deferred(), deferred()];
    api.before = (exchange) => {
      if (isWrite(exchange)) return (exchange.body.includes('hostledger.io/release') ? deleting : deleted).promise;
    };
    await team.east.create('BareMetalClaim', 'raced');
    const claim = await deleteSlowly(team.east, 'raced', world.stack.dir, async () => {
      deleting.resolve();
      await expect.poll(team.states).toEqual(['Bound']);
      return team.claim('raced');
    }).finally(deleted.resolve);
    expect(await team.east.names('BareMetalClaim')).toEqual([]);
    await expect.poll(team.states).toEqual(['Available']);
    expect(await team.client.claims.get({ id: claim.id })).toMatchObject({ endCause: 'ObjectDeleted' });
  });

  it('keeps an object whose lease ran out Released, whatever is done to it', async () => {
    const team = await newTeam();
    await team.east.create('BareMetalClaim', 'brief', { spec: { lease: '300ms' } });
    const status = { phase: 'Released', hosts: [], ...saying('Ready', 'LeaseExpired') };
    expect((await shown(team.east, 'BareMetalClaim', 'brief', { status })).metadata.finalizers).toBeUndefined();
    await team.east.patch('BareMetalClaim', 'brief', { metadata: { labels: null }, spec: { lease: '1h' } });
    await world.east.restartAgent();
    expect((await team.history()).filter((type) => type === 'ClaimRequested')).toHaveLength(1);
    await team.east.delete('BareMetalClaim', 'brief');
    await gone(team.east, 'BareMetalClaim', 'brief');
  });

  it('lets a manifest take over an adopted claim, but not an ordinary one', async () => {
    const team = await newTeam();
    const target = team.placeOf(team.east);
    const adopted = await world.stack.admin.claims.adopt({
      tenant: team.name,
      name: 'old',
      hostNames: team.hostNames.slice(0, 1),
      target,
    });
    await team.create('plain');
    for (const name of ['old', 'plain']) {
      await shown(team.east, 'BareMetalClaim', name, READY);
      await team.east.apply('BareMetalClaim', name, { spec: { count: 2 } });
    }
    const like = { metadata: { finalizers: ['hostledger.io/release'] }, status: { claimId: adopted.id, hostCount: 2 } };
    await shown(team.east, 'BareMetalClaim', 'old', like);
    await shown(team.east, 'BareMetalClaim', 'plain', { spec: { count: 1 }, status: { managedBy: 'api' } });
    expect(await team.claim('old')).toMatchObject({
      managedBy: 'object',
      hosts: expect.arrayContaining(adopted.hosts),
    });
  });
}
