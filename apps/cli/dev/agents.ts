import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Kubernetes } from '#devstack';
import { note } from '../output/progress.js';
import { clusterDir } from './clusters.js';
import type { Stack } from './stack.js';
import { ensureConfig } from './credentials.js';
import { openLog } from './files.js';
import type { Teardown } from './teardown.js';

const SYNC_MS = 60_000;

/** Runs a cluster's agent in this process, and waits until it has caught up. */
export async function startAgentOf(
  { dir, admin, addresses }: Stack,
  cluster: Kubernetes,
  teardown: Teardown,
): Promise<void> {
  const home = clusterDir(dir, cluster.name);
  const [configFile, logFile] = [join(home, 'agent.json'), join(home, 'agent.log')];
  await ensureConfig(configFile, addresses, `${cluster.name}-agent`, (name) =>
    admin.principals.create({ name, role: 'agent', cluster: cluster.name }),
  );
  const { readSettings, startAgent } = await import('#agent');
  const settings = readSettings({
    HOSTLEDGER_CONFIG: configFile,
    HOSTLEDGER_KUBECONFIG: cluster.kubeconfigPath,
    HOSTLEDGER_AGENT_HAND_OFF: 'true',
    HOSTLEDGER_AGENT_HOST: '127.0.0.1',
    HOSTLEDGER_AGENT_PORT: '0',
    HOSTLEDGER_AGENT_WEBHOOK: 'https://127.0.0.1:0',
    HOSTLEDGER_AGENT_WEBHOOK_PORT: '0',
    HOSTLEDGER_LOG_LEVEL: process.env.HOSTLEDGER_LOG_LEVEL,
  });
  const agent = await startAgent(settings, { selfServe: true, logTo: openLog(logFile) });
  teardown.add(() => agent.stop());
  const isLate = await Promise.race([agent.synced, sleep(SYNC_MS, true, { ref: false })]);
  if (isLate) note(`The agent of ${cluster.name} has not caught up; ${logFile} says why.`);
}
