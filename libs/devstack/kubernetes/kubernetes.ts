import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { lockDirectory, undoOnFailure } from '../processes/lock.js';
import { LOOPBACK, rememberedPort, retryIfPortTaken } from '../processes/ports.js';
import type { Exit } from '../processes/process.js';
import { ensureSecret } from '../processes/secret.js';
import { ServerProcess } from '../processes/server.js';
import { waitUntil } from '../processes/wait.js';
import { ensureProgram, type EnsureOptions } from '../programs/install.js';
import { answers, apiServer, certificateFile, controllerManager, dropUnusableCertificate, etcd } from './components.js';
import { mergeKubeconfigs, type ClusterAccess } from './kubeconfig.js';

export interface KubernetesOptions extends EnsureOptions {
  dir: string;
  /** The name of the kubeconfig's context. */
  name: string;
  /** Also runs the garbage collector and the namespace, service-account and role-aggregation controllers. */
  controllers?: boolean;
  /** False turns etcd's fsync off. */
  durable?: boolean;
}

/** A control plane with no nodes. Its token and kubeconfig are an administrator's. */
export interface Kubernetes extends ClusterAccess {
  readonly kubeconfig: string;
  readonly kubeconfigPath: string;
  /** Resolves if a component exits unexpectedly. */
  readonly died: Promise<Exit>;
  stop(): Promise<void>;
  restartApiServer(): Promise<void>;
  /** The garbage collector looks for new kinds every 30 s; after a restart it knows them at once. */
  restartControllers(): Promise<void>;
}

/** Starts etcd and kube-apiserver with RBAC, service-account tokens and the default admission, pod security included. */
export async function startKubernetes(options: KubernetesOptions): Promise<Kubernetes> {
  const { name, durable = true } = options;
  const dir = resolve(options.dir);
  const apiCommand = await ensureProgram('kube-apiserver', options);
  const etcdCommand = await ensureProgram('etcd', options);
  const controllersCommand = options.controllers && (await ensureProgram('kube-controller-manager', options));
  const kubeconfigPath = join(dir, 'kubeconfig');

  let port = 0;
  let token = '';
  const admin = (): ClusterAccess => ({
    name,
    token,
    url: `https://${LOOPBACK}:${port}`,
    get ca() {
      return readFileSync(certificateFile(dir), 'utf8');
    },
  });
  const store = new ServerProcess(join(dir, 'etcd'), () => etcd(dir, etcdCommand, durable));
  const api = new ServerProcess(join(dir, 'apiserver'), () => apiServer(dir, apiCommand, port, admin()));
  const controllers = controllersCommand
    ? new ServerProcess(join(dir, 'controllers'), () => controllerManager(dir, controllersCommand, kubeconfigPath))
    : undefined;
  const components = [controllers, api, store].filter((component) => component !== undefined);

  const lock = await lockDirectory(dir);
  const stop = async (): Promise<void> => {
    for (const component of components) await component.stop();
    lock.release();
  };
  const restart = async (component: ServerProcess | undefined): Promise<void> => {
    await component?.crash();
    await component?.start();
  };

  return undoOnFailure(stop, async () => {
    token = ensureSecret(join(dir, 'admin.token'));
    dropUnusableCertificate(dir);
    await store.start();
    await retryIfPortTaken(async () => {
      port = await rememberedPort(dir, 'apiserver');
      await api.start();
    });
    const access = { ...admin() };
    const kubeconfig = mergeKubeconfigs([access]);
    writeFileSync(kubeconfigPath, kubeconfig, { mode: 0o600 });
    if (controllers) {
      await controllers.start();
      if (!(await waitUntil(() => answers(access, '/api/v1/namespaces/default/serviceaccounts/default'), 60_000))) {
        throw new Error(`the controllers did not start work; see ${join(dir, 'kube-controller-manager.log')}`);
      }
    }
    return {
      ...access,
      kubeconfig,
      kubeconfigPath,
      died: Promise.race(components.map((component) => component.died)),
      stop,
      restartApiServer: () => restart(api),
      restartControllers: () => restart(controllers),
    };
  });
}
