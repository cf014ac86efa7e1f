import { expect, it, onTestFinished } from 'vitest';
import type { Kube } from './support/kube.js';
import { killedAtEachStep, type Site } from './support/site.js';
import { gone, newTeam, READY, saying, shown, type Team, world } from './support/world.js';

const start = (team: Team, to: Kube, from = team.east) =>
  team.client.moves.start({ from: team.placeOf(from), to: team.placeOf(to) });
const reaches = (team: Team, { id }: { id: string }, phase: string) =>
  expect.poll(async () => (await team.client.moves.get({ id })).phase, { timeout: 110_000 }).toBe(phase);
const move = async (team: Team, to: Kube, from?: Kube) => reaches(team, await start(team, to, from), 'Done');

/** The creations and deletions in a cluster from now on. Both kinds are in one etcd, whose versions order them. */
async function record({ kube }: Site, team: Team) {
  const seen: { version: number; what: string }[] = [];
  for (const kind of ['HostClass', 'BareMetalClaim'] as const) onTestFinished(await kube.watch(kind, seen));
  return () =>
    seen
      .filter(({ what }) => new RegExp(` ${team.name}[/-]`).test(what))
      .sort((a, b) => a.version - b.version)
      .map(({ what }) => what.replace(team.name, 'home'));
}

/** The class `std`, which an object owns, and the claim `app`, which uses it. */
async function withClassIn(team: Team, home: Kube) {
  await home.create('HostClass', 'std', { spec: { selector: 'rack' } });
  await shown(home, 'HostClass', 'std', READY);
  await team.east.create('BareMetalClaim', 'app', {
    spec: { count: 2, classRef: { name: 'std', namespace: home.namespace } },
  });
  return (await shown(team.east, 'BareMetalClaim', 'app', READY)).status;
}

const allocations = async (team: Team) =>
  (await team.history()).filter((type) => /^Claim(Bound|Ended|HostsShed)/.test(type));

export function moves() {
  const CREATED = ['ADDED HostClass home/std', 'ADDED BareMetalClaim home/app'];
  const CLEARED = ['DELETED BareMetalClaim home/app', 'DELETED HostClass home/std'];

  it.for([
    { where: 'in the namespace, and is used only there', home: 'east', outsider: false, goes: true },
    { where: 'in the namespace, and is used from outside', home: 'east', outsider: true, goes: false },
    { where: 'in another namespace', home: 'annex', outsider: false, goes: false },
  ] as const)('takes a class first and last, if it lives $where', async ({ home, outsider, goes }) => {
    const team = await newTeam();
    const { claimId, hosts } = await withClassIn(team, team[home]);
    if (outsider) {
      await team.create('outsider', { class: { name: 'std' }, target: team.placeOf(team.annex) });
      await shown(team.annex, 'BareMetalClaim', 'outsider', READY);
    }
    const [source, target] = [await record(world.east, team), await record(world.west, team)];
    await move(team, team.west);
    await shown(team.west, 'BareMetalClaim', 'app', { status: { claimId, hosts, managedBy: 'object' } });
    await shown(team.west, 'HostClass', 'std', { spec: { selector: 'rack' }, status: { copy: !goes } });
    await Promise.all([world.east.settled(), world.west.settled()]);
    await expect.poll(target).toEqual(CREATED);
    await expect.poll(source).toEqual(goes ? CLEARED : CLEARED.slice(0, 1));
    expect(await team[home].names('HostClass')).toEqual(goes ? [] : ['std']);
    expect((await team.client.classes.get({ name: 'std' })).home).toEqual(team.placeOf(goes ? team.west : team[home]));

    await team.west.patch('BareMetalClaim', 'app', { spec: { count: 1 } });
    await shown(team.west, 'BareMetalClaim', 'app', { status: { hostCount: 1 } });
    await team.west.delete('BareMetalClaim', 'app');
    await expect.poll(() => team.phaseOf({ id: claimId })).toBe('Released');
  });

  it('moves within a cluster, and back, with the pause that an annotation set', async () => {
    const team = await newTeam();
    const { hosts } = await withClassIn(team, team.east);
    const metadata = { annotations: { 'cluster.x-k8s.io/paused': '' } };
    await team.east.patch('BareMetalClaim', 'app', { metadata });
    await expect.poll(() => team.claim('app')).toMatchObject(saying('Paused', 'ClusterPaused'));
    const seen = await record(world.east, team);
    await move(team, team.annex);
    await expect.poll(seen).toEqual([...CREATED.map((what) => what.replace('home', 'home-annex')), ...CLEARED]);
    await move(team, team.east, team.annex);
    await shown(team.east, 'BareMetalClaim', 'app', {
      metadata,
      status: { hosts, ...saying('Paused', 'ClusterPaused') },
    });
    expect([await team.annex.names('BareMetalClaim'), await team.annex.names('HostClass')]).toEqual([[], []]);
    await team.east.patch('HostClass', 'std', { spec: { lease: '2h' } });
    await expect.poll(() => team.client.classes.get({ name: 'std' })).toMatchObject({ lease: '2h' });
  });

  it('keeps the same hosts, though both agents are killed at each step', async () => {
    const team = await newTeam();
    const { hosts } = await withClassIn(team, team.east);
    const mirrored = await team.create('mirrored');
    await shown(team.east, 'BareMetalClaim', 'mirrored', READY);
    const target = await record(world.west, team);
    let inTarget = 0;
    const inSource = await killedAtEachStep(world.east, async () => {
      inTarget = await killedAtEachStep(world.west, () => move(team, team.west));
    });
    expect(Math.min(inSource, inTarget)).toBeGreaterThanOrEqual(8);
    await shown(team.west, 'BareMetalClaim', 'app', { status: { hosts } });
    await shown(team.west, 'BareMetalClaim', 'mirrored', { status: { hosts: mirrored.hosts } });
    expect([await team.east.names('BareMetalClaim'), await team.east.names('HostClass')]).toEqual([[], []]);
    expect(await allocations(team)).toEqual(['ClaimBound', 'ClaimBound']);
    expect([target()[0], target().length]).toEqual([CREATED[0], 3]);
  });

  it('waits at a foreign object, and after an abort frees hosts only when both clusters have let go', async () => {
    const team = await newTeam();
    const { claimId } = await withClassIn(team, team.east);
    await team.create('blocked');
    await team.west.create('BareMetalClaim', 'blocked');
    const running = await start(team, team.west);
    await shown(team.west, 'BareMetalClaim', 'app', { status: saying('Paused', 'Moving') });
    await expect.poll(() => team.claim('blocked')).toMatchObject(saying('Mirrored', 'ForeignObject'));
    await team.east.patch('BareMetalClaim', 'app', { spec: { count: 3 } });
    await shown(team.east, 'BareMetalClaim', 'app', { status: saying('Accepted', 'FailedPrecondition', 'is in move') });

    await world.west.stopAgents();
    await team.client.moves.abort({ id: running.id });
    await team.east.delete('BareMetalClaim', 'app');
    await gone(team.east, 'BareMetalClaim', 'app');
    await world.east.settled();
    expect((await team.states()).sort()).toEqual(['Bound', 'Releasing', 'Releasing']);
    await world.west.restartAgent();
    await expect.poll(() => team.phaseOf({ id: claimId })).toBe('Released');
    await gone(team.west, 'HostClass', 'std');
    expect([await team.west.names('BareMetalClaim'), await team.east.names('HostClass')]).toEqual([
      ['blocked'],
      ['std'],
    ]);
  });
}
