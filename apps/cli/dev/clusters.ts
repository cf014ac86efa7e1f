import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ensureProgram, type Kubernetes, mergeKubeconfigs, MissingProgramError, startKubernetes } from '#devstack';
import { devFiles } from '../config/dev-data-dir.js';
import { note } from '../output/progress.js';
import { replaceFile } from './files.js';
import { type Teardown, settleAll } from './teardown.js';

export interface Clusters {
  running: Kubernetes[];
  kubectl?: string;
  /** Why no cluster is running. */
  absence?: string;
}

export const clusterNames = (count: number): string[] =>
  Array.from({ length: count }, (_, index) => (index === 0 ? 'dev' : `dev-${index + 1}`));

export const clusterDir = (dir: string, name: string): string => join(dir, 'clusters', name);

/** A control plane for each name, and one kubeconfig for all. */
export async function startClusters(dir: string, names: string[], teardown: Teardown): Promise<Clusters> {
  const kubeconfig = join(dir, devFiles.kubeconfig);
  const none = (absence: string): Clusters => {
    rmSync(kubeconfig, { force: true });
    return { running: [], absence };
  };
  if (names.length === 0) return none('turned off by --no-kubernetes');

  const options = { onProgress: note };
  let kubectl: string;
  try {
    for (const name of ['kube-apiserver', 'kube-controller-manager', 'etcd'] as const)
      await ensureProgram(name, options);
    kubectl = await ensureProgram('kubectl', options);
  } catch (error) {
    if (!(error instanceof MissingProgramError)) throw error;
    error.message.split('\n').forEach(note);
    return none(`${error.program} was not found`);
  }

  const running: Kubernetes[] = [];
  teardown.add(() => settleAll(running.map((cluster) => cluster.stop())));
  const inOrder = await settleAll(
    names.map(async (name) => {
      const cluster = await startKubernetes({ dir: clusterDir(dir, name), name, controllers: true });
      running.push(cluster);
      void cluster.died.then(() => note(`A part of cluster ${name} has ended. Stop this command, and run it again.`));
      return cluster;
    }),
  );
  replaceFile(kubeconfig, mergeKubeconfigs(inOrder));
  return { running: inOrder, kubectl };
}
