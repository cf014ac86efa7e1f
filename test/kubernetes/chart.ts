import { expect, it } from 'vitest';
import { SYSTEM } from './support/site.js';
import { newTeam, world } from './support/world.js';

async function may(user: string, verb: string, what: string, namespace?: string) {
  const [resource, group = '', subresource] = what.split(' ');
  const resourceAttributes = { verb, resource, group, subresource, namespace };
  return (await world.east.kube.create('SubjectAccessReview', '', { spec: { user, resourceAttributes } })).status
    .allowed;
}

export const agentMay = may.bind(undefined, `system:serviceaccount:${SYSTEM}:hostledger-agent`);

export function chart() {
  it('lets the agent read no BMC Secret and write no BareMetalHost without hand-off', async () => {
    expect(await agentMay('create', 'baremetalclaims hostledger.io', 'default')).toBe(true);
    expect(await agentMay('get', 'secrets', SYSTEM)).toBe(false);
    expect(await agentMay('list', 'baremetalhosts metal3.io')).toBe(true);
    expect(await agentMay('patch', 'baremetalhosts metal3.io', 'default')).toBe(false);
    expect(await agentMay('patch', 'clusters cluster.x-k8s.io', 'default')).toBe(false);
  });

  it('extends edit and view to claims, but not to their status', async () => {
    const team = await newTeam({ hosts: 0 });
    for (const name of ['edit', 'view']) {
      const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name };
      await team.east.create('RoleBinding', name, { roleRef, subjects: [{ kind: 'User', name }] });
    }
    await expect.poll(() => may('edit', 'create', 'baremetalclaims hostledger.io', team.name)).toBe(true);
    await expect.poll(() => may('view', 'list', 'hostclasses hostledger.io', team.name)).toBe(true);
    expect(await may('view', 'delete', 'baremetalclaims hostledger.io', team.name)).toBe(false);
    expect(await may('edit', 'update', 'baremetalclaims hostledger.io status', team.name)).toBe(false);
  });
}
