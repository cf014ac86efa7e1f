import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ClientConfig } from '#contracts';
import { mergeKubeconfigs, startKubernetes } from '#devstack';
import { crds } from '../../../apps/agent/kube/crds.js';
import { Kube } from '../../bench/rig/kube.js';
import { Program } from './program.js';
import { Relay } from './relay.js';
import { until } from './until.js';

export const CLAIMS = '/apis/hostledger.io/v1alpha1/baremetalclaims';
export const claimsIn = (namespace: string): string => CLAIMS.replace('/bare', `/namespaces/${namespace}/bare`);

export const BARE_METAL_HOSTS = '/apis/metal3.io/v1alpha1/baremetalhosts';

const LEASE = '/apis/coordination.k8s.io/v1/namespaces/hostledger-system/leases/hostledger-agent';

export type AtStop = (step: () => unknown) => void;
export type Cluster = Awaited<ReturnType<typeof startCluster>>;

/** A kube-apiserver with our CRDs and these namespaces. Its agents reach it through a relay. */
export async function startCluster(dir: string, name: string, namespaces: string[], atStop: AtStop) {
  const kubernetes = await startKubernetes({ dir: join(dir, name), name, durable: false });
  atStop(kubernetes.stop);
  const kube = new Kube(kubernetes);
  atStop(() => kube.close());
  for (const crd of crds) await kube.json('POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', crd);
  for (const namespace of ['hostledger-system', ...namespaces])
    await kube.json('POST', '/api/v1/namespaces', { metadata: { name: namespace } });
  await until('the CRDs are served', () => kube.json('GET', CLAIMS).catch(() => false));

  const relay = await Relay.to(Number(new URL(kubernetes.url).port));
  atStop(() => relay.close());
  const kubeconfig = join(dir, `${name}.kubeconfig`);
  writeFileSync(kubeconfig, mergeKubeconfigs([{ ...kubernetes, url: `https://127.0.0.1:${relay.port}` }]), {
    mode: 0o600,
  });
  const agents: Program[] = [];

  function addAgent(config: ClientConfig, env: Record<string, string> = {}): Promise<Program> {
    const id = `${name}-agent-${agents.length + 1}`;
    writeFileSync(join(dir, `${id}.json`), JSON.stringify(config), { mode: 0o600 });
    const agent = new Program(id, ['agent', '--config', join(dir, `${id}.json`), '--kubeconfig', kubeconfig], {
      logFile: join(dir, `${id}.log`),
      env: {
        HOSTLEDGER_AGENT_ID: id,
        HOSTLEDGER_AGENT_PORT: '0',
        HOSTLEDGER_AGENT_LEASE_DURATION: '3s',
        HOSTLEDGER_AGENT_WATCH_TIMEOUT: '2s',
        ...env,
      },
    });
    agents.push(agent);
    atStop(() => agent.kill());
    return agent.start();
  }

  const lease = () => kube.json('GET', LEASE).catch(() => undefined);

  /** The agent that holds the Lease. */
  const leader = (): Promise<Program> =>
    until('an agent leads', async () => {
      const held = await lease();
      return agents.find((agent) => agent.name === held?.spec.holderIdentity);
    });

  return { name, kubernetes, kube, relay, agents, addAgent, lease, leader };
}
