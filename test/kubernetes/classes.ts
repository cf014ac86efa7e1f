import { expect, it } from 'vitest';
import { gone, newTeam, READY, saying, shown, world } from './support/world.js';

export function classes() {
  it('takes a HostClass to the ledger, and keeps it while it is in use', async () => {
    const team = await newTeam();
    await team.east.create('BareMetalClaim', 'early', { spec: { classRef: { name: 'rack' } } });
    await shown(team.east, 'BareMetalClaim', 'early', { status: saying('Ready', 'NotFound', 'no class named rack') });
    await team.east.apply('HostClass', 'rack', { spec: { selector: 'rack=r2' } });
    const { status } = await shown(team.east, 'BareMetalClaim', 'early', READY);
    expect(status.hosts[0].name).toBe(team.hostNames[2]);
    await team.east.apply('HostClass', 'rack', { spec: { selector: 'rack=r1' } });
    await expect
      .poll(() => team.client.classes.get({ name: 'rack' }))
      .toMatchObject({ managedBy: 'object', selector: 'rack=r1' });

    await team.east.delete('HostClass', 'rack');
    await shown(team.east, 'HostClass', 'rack', { status: saying('Accepted', 'FailedPrecondition', 'in use') });
    await team.east.delete('BareMetalClaim', 'early');
    await gone(team.east, 'HostClass', 'rack');
    await world.east.settled();
    expect([(await team.client.classes.list({ tenant: team.name })).items, await team.east.names('HostClass')]).toEqual(
      [[], []],
    );
  });

  it("lets a claim use another tenant's class only if it is shared", async () => {
    const [team, platform] = [await newTeam(), await newTeam({ hosts: 0 })];
    await platform.east.create('HostClass', 'gpu', { spec: { selector: 'rack=r1' } });
    await shown(platform.east, 'HostClass', 'gpu', READY);
    await team.east.create('BareMetalClaim', 'train', {
      spec: { classRef: { name: 'gpu', namespace: platform.name } },
    });
    await shown(team.east, 'BareMetalClaim', 'train', { status: saying('Accepted', 'NotFound') });
    await platform.east.patch('HostClass', 'gpu', { spec: { shared: true } });
    await shown(team.east, 'BareMetalClaim', 'train', READY);
    expect(await team.claim('train')).toMatchObject({ class: { tenant: platform.name, name: 'gpu' } });
    expect(await team.east.names('HostClass')).toEqual([]);
  });

  it('mirrors a class of the API at its home, and where a claim uses it', async () => {
    const team = await newTeam();
    await team.client.classes.apply({ name: 'std', lease: '1h', home: team.placeOf(team.east) });
    await shown(team.east, 'HostClass', 'std', READY);
    await team.east.patch('HostClass', 'std', { spec: { lease: '9h' } });
    await shown(team.east, 'HostClass', 'std', { spec: { lease: '1h' }, status: { copy: false } });
    await team.create('away', { class: { name: 'std' }, target: team.placeOf(team.west) });
    await shown(team.west, 'HostClass', 'std', { spec: { lease: '1h' }, status: { copy: true } });
    const { id } = await team.client.claims.release({ name: 'away' });
    await gone(team.west, 'HostClass', 'std');
    await expect.poll(() => team.phaseOf({ id })).toBe('Released');
    await team.client.classes.delete({ name: 'std' });
    await gone(team.east, 'HostClass', 'std');
  });
}
