import { randomUUID } from 'node:crypto';
import { expect, it } from 'vitest';
import { AVAILABLE } from './hand-off.js';
import { DETACHED, startMetal3, UNHEALTHY } from './stand-ins/metal3.js';
import { SYSTEM } from './support/site.js';
import { newTeam, READY, saying, shown, type Team, world } from './support/world.js';

/** Plays the agent of a third cluster, which has a BareMetalHost for each of the team's machines until it is told to drop them. */
async function seeElsewhere({ name: cluster, hostNames }: Team) {
  const { admin } = world.stack;
  await admin.clusters.apply({ name: cluster });
  const { epoch } = await admin.agents.connect({ cluster, instance: randomUUID(), clusterUid: cluster });
  const hosts = await Promise.all(hostNames.map((name) => admin.hosts.get({ name })));
  const seen = hosts.map(({ name, bootMACAddress }) => ({ namespace: 'theirs', name, bootMACAddress }));
  const idle = seen.map((one) => ({ ...one, control: 'active' as const, inUse: false }));
  await admin.agents.reportHosts({ cluster, epoch, seen: idle });
  return () => admin.agents.reportHosts({ cluster, epoch, gone: seen });
}

export function seenElsewhere() {
  it('makes no BareMetalHost until the other is gone', async () => {
    const team = await newTeam({ hosts: 1, handOff: true });
    const login = `${team.hostNames[0]}-login`;
    await world.east.kube.in(SYSTEM).delete('Secret', login);
    await team.create('nodes');
    const drop = await seeElsewhere(team);
    await expect.poll(() => team.claim('nodes')).toMatchObject(saying('HandedOff', 'ForeignHost'));
    await world.east.kube.in(SYSTEM).create('Secret', login, { stringData: { password: 'x' } });
    await world.east.restartAgent();
    expect(await team.east.names('BareMetalHost')).toEqual([]);
    await drop();
    await shown(team.east, 'BareMetalClaim', 'nodes', READY);
    expect(await team.east.names('BareMetalHost')).toEqual(team.hostNames);
  });

  it('keeps the provider off an idle host, leaves a running one, and touches neither machine on release', async () => {
    const team = await newTeam({ hosts: 2, handOff: true });
    const metal3 = startMetal3(team.east);
    const { id } = await team.create('nodes', { count: 2 });
    for (const name of team.hostNames) await shown(team.east, 'BareMetalHost', name, AVAILABLE);
    const running = await metal3.consume(team.east, 'nodes');
    const idle = team.hostNames.find((name) => name !== running)!;
    metal3.incidents.length = 0;
    await seeElsewhere(team);
    await shown(team.east, 'BareMetalHost', idle, {
      metadata: { annotations: { [UNHEALTHY]: expect.any(String) } },
      status: { operationalStatus: 'detached' },
    });
    await world.east.settled();
    expect((await team.east.get('BareMetalHost', running))?.metadata.annotations).not.toHaveProperty([DETACHED]);

    await team.client.claims.release({ id });
    await shown(team.east, 'BareMetalHost', running, { status: { operationalStatus: 'detached' } });
    await metal3.giveUp(team.east, running);
    await expect.poll(() => team.phaseOf({ id })).toBe('Released');
    expect([metal3.incidents, await team.east.names('BareMetalHost')]).toEqual([[], []]);
  });
}
