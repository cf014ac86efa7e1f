import { expect, it } from 'vitest';
import { inProcess } from '../cli/run.js';
import { AVAILABLE } from './hand-off.js';
import { startMetal3 } from './stand-ins/metal3.js';
import type { Kube } from './support/kube.js';
import { killedAtEachStep } from './support/site.js';
import { gone, newTeam, READY, saying, shown, world } from './support/world.js';

const hostledger = (...args: string[]) => inProcess(args, { config: world.stack.adminConfig });

/** The BareMetalHosts and Secrets of a namespace, without what any write changes. */
async function objectsIn(kube: Kube) {
  const objects = [...(await kube.list('BareMetalHost')), ...(await kube.list('Secret'))];
  return objects.map(({ metadata: { resourceVersion, managedFields, ...metadata }, ...rest }) => ({
    ...rest,
    metadata,
  }));
}

export function adoption() {
  it('adopts running machines from an import, follows a part swap, and gives them back as they were', async () => {
    const team = await newTeam({ hosts: 0, handOff: true });
    const { admin } = world.stack;
    const metal3 = startMetal3(team.east);
    const marks = [
      { annotations: { 'argocd.argoproj.io/tracking-id': 'infra:metal3.io/BareMetalHost:x/old-0' } },
      { labels: { 'kustomize.toolkit.fluxcd.io/name': 'infra' } },
    ];
    const specOf = (at: number) => ({
      bootMACAddress: `52:54:00:dd:00:0${at}`,
      bmc: { address: `ipmi://198.51.100.10${at}`, credentialsName: `login-${at}` },
    });
    for (const [at, metadata] of marks.entries()) {
      await team.east.create('Secret', `login-${at}`);
      const spec = { ...specOf(at), online: true, image: metal3.image };
      await team.east.create('BareMetalHost', `old-${at}`, { metadata, spec });
      await shown(team.east, 'BareMetalHost', `old-${at}`, { status: { provisioning: { state: 'provisioned' } } });
    }
    const before = await objectsIn(team.east);
    metal3.incidents.length = 0;

    const file = world.east.file(await world.east.kubectl('get', 'baremetalhosts', '-n', team.name, '-o', 'yaml'));
    const flags = ['--adopt', 'east', '--pool', team.name, '--prefix', `${team.name}-`];
    const imported = await hostledger('host', 'import', file, ...flags);
    expect(imported.stdout + imported.stderr).toMatch(/old-0: Argo CD .*Prune=false[^]*old-1: Flux .*prune: disabled/);
    const claim = `adopted-east-${team.name}`;
    const [first, second] = [`${team.name}-old-0`, `${team.name}-old-1`];
    await shown(team.east, 'BareMetalClaim', claim, READY);
    for (const name of ['old-0', 'old-1'])
      await shown(team.east, 'BareMetalHost', name, { metadata: { labels: { 'hostledger.io/claim': claim } } });

    await admin.hosts.update({ name: first, bmc: { address: 'ipmi://198.51.100.110' } });
    await expect.poll(() => team.claim(claim)).toMatchObject(saying('HandedOff', 'HostChanged', 'new BMC address'));
    await admin.hosts.update({ name: second, bootMACAddress: '52:54:00:dd:00:10' });
    await expect.poll(() => team.claim(claim)).toMatchObject(saying('HandedOff', 'HostChanged', 'new boot MAC'));

    const hostIds = (await team.claim(claim)).hosts.map(({ id }) => id);
    const disowned = await hostledger('claim', 'disown', claim, '--tenant', team.name, '--reason', 'leaving', '--wait');
    expect(disowned).toMatchObject({ status: 0 });
    await gone(team.east, 'BareMetalClaim', claim);
    await metal3.settled();
    expect([await objectsIn(team.east), metal3.incidents]).toEqual([before, []]);
    for (const id of hostIds) expect((await admin.hosts.get({ id })).state).toBe('Retired');
    expect((await admin.hosts.register({ name: first, pool: team.name, ...specOf(0) })).state).toBe('Quarantined');
  });

  it('disowns what it made itself, though the agent is killed at each step, and serves other tenants on', async () => {
    const team = await newTeam({ hosts: 2, handOff: true, cleaning: 'required' });
    const metal3 = startMetal3(team.east);
    await team.east.create('BareMetalClaim', 'nodes', { spec: { count: 2 } });
    for (const name of team.hostNames) await shown(team.east, 'BareMetalHost', name, AVAILABLE);
    await metal3.consume(team.east, 'nodes');
    const { id } = await team.claim('nodes');
    const before = await objectsIn(team.east);
    metal3.incidents.length = 0;

    const steps = await killedAtEachStep(world.east, async () => {
      await world.stack.admin.claims.disown({ id, reason: 'leaving' });
      await expect.poll(() => team.phaseOf({ id })).toBe('Released');
    });
    expect(steps).toBeGreaterThanOrEqual(6);
    await team.east.delete('BareMetalClaim', 'nodes');
    await gone(team.east, 'BareMetalClaim', 'nodes');
    const other = await newTeam({ hosts: 1, handOff: true });
    await other.create('nodes');
    await shown(other.east, 'BareMetalClaim', 'nodes', READY);

    await metal3.settled();
    const after = await objectsIn(team.east);
    const unlabelled = (objects: typeof before) =>
      objects.map(({ metadata: { labels, annotations, ...metadata }, ...rest }) => ({ ...rest, metadata }));
    expect([unlabelled(after), metal3.incidents]).toEqual([unlabelled(before), []]);
    expect(JSON.stringify(after)).not.toContain('hostledger');
  });
}
