import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { ensureProgram, mergeKubeconfigs, startKubernetes, type Kubernetes } from '../index.js';
import { describeWith, KUBERNETES, tempDirs } from '../testing/index.js';

const tempDir = tempDirs();
const describeKubernetes = await describeWith(...KUBERNETES);

describeKubernetes('a private control plane', () => {
  const home = tempDir();
  const options = { dir: join(home, 'long-'.repeat(25)), name: 'east', controllers: true, durable: false };
  let cluster: Kubernetes;

  async function kubectl(line: string, kubeconfig = cluster.kubeconfigPath) {
    const args = [`--kubeconfig=${kubeconfig}`, ...line.split(' ')];
    const env = { ...process.env, HOME: home };
    return (await promisify(execFile)(await ensureProgram('kubectl'), args, { env })).stdout.trim();
  }

  beforeAll(async () => void (cluster = await startKubernetes(options)));
  afterAll(() => cluster?.stop());

  it('issues service-account tokens that RBAC limits, usable as a context of a merged kubeconfig', async () => {
    const merged = join(home, 'merged');
    const token = await kubectl('create token default');
    writeFileSync(merged, mergeKubeconfigs([cluster, { ...cluster, name: 'limited', token }]));
    expect(await kubectl('get namespace default -o name', merged)).toBe('namespace/default');
    await expect(kubectl('--context=limited get secrets', merged)).rejects.toThrow(/default:default" cannot list/);
    expect(() => mergeKubeconfigs([cluster, cluster])).toThrow('two clusters are named east');
  });

  it('enforces pod security and deletes namespaces', async () => {
    await kubectl('create namespace strict');
    await kubectl('label namespace strict pod-security.kubernetes.io/enforce=restricted');
    await expect
      .poll(() => kubectl('-n strict run pod --image=none --dry-run=server').catch(String))
      .toContain('PodSecurity');
    await kubectl('delete namespace strict');
    expect(await kubectl('get namespaces -o name')).not.toContain('strict');
  });

  it('aggregates roles and collects garbage, also after restarts', async () => {
    await cluster.restartApiServer();
    await cluster.restartControllers();
    expect(await kubectl('get clusterrole view -o jsonpath={.rules}')).toContain('configmaps');
    const uid = await kubectl('create configmap owner -o jsonpath={.metadata.uid}');
    const ownerReferences = [{ apiVersion: 'v1', kind: 'ConfigMap', name: 'owner', uid }];
    await kubectl('create configmap dependant');
    await kubectl(`patch configmap dependant -p ${JSON.stringify({ metadata: { ownerReferences } })}`);
    await kubectl('delete configmap owner');
    await expect.poll(() => kubectl('get configmaps -o name')).not.toContain('dependant');
  });

  it('refuses a second start while running, and afterwards has the same data and kubeconfig', async () => {
    await kubectl('create configmap kept');
    await expect(startKubernetes(options)).rejects.toThrow('is in use by process');
    const { kubeconfig } = cluster;
    await cluster.stop();
    cluster = await startKubernetes({ ...options, controllers: false });
    expect(cluster.kubeconfig).toBe(kubeconfig);
    expect(await kubectl('get configmap kept -o name')).toBe('configmap/kept');
  });
});
