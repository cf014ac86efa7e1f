import { expect, it } from 'vitest';
import { ensureProgram } from '#devstack';
import { CHART, run, SYSTEM } from './support/site.js';
import { newTeam, world } from './support/world.js';

async function may(user: string, verb: string, what: string, namespace?: string) {
  const [resource, group = '', subresource] = what.split(' ');
  const resourceAttributes = { verb, resource, group, subresource, namespace };
  return (await world.east.kube.create('SubjectAccessReview', '', { spec: { user, resourceAttributes } })).status
    .allowed;
}

export const agentMay = may.bind(undefined, `system:serviceaccount:${SYSTEM}:hostledger-agent`);

export function chart() {
  it('passes the linter, and refuses a hand-off into its own namespace', async () => {
    const helm = await ensureProgram('helm');
    const options = { env: { KUBECONFIG: world.east.server.kubeconfigPath } };
    const { stdout } = await run(helm, ['lint', '--strict', CHART, '--set=handOff.namespaces={a,b}'], options);
    expect(stdout).toContain('0 chart(s) failed');
    const args = ['template', CHART, '--kube-version=1.30.0', '--namespace=a', '--set=handOff.namespaces={a}'];
    await expect(run(helm, args, options)).rejects.toThrow("must not have the agent's own namespace");
  });

  it('makes pods that the restricted level admits', async () => {
    const system = world.east.kube.in(SYSTEM);
    const { spec } = (await system.get('Deployment', 'hostledger-agent'))!.spec.template;
    await system.create('Pod', 'as-shipped', { spec });
    const loosened = system.create('Pod', 'loosened', { spec: { ...spec, securityContext: {} } });
    await expect(loosened).rejects.toThrow('violates PodSecurity');
  });

  it('gives the agent no Secret and no BareMetalHost without hand-off', async () => {
    expect(await agentMay('create', 'baremetalclaims hostledger.io', 'default')).toBe(true);
    expect(await agentMay('get', 'secrets', SYSTEM)).toBe(false);
    expect(await agentMay('list', 'baremetalhosts metal3.io')).toBe(false);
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
