import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { crds } from '#agent';
import { startKubernetes } from '#devstack';
import { until } from '../../faults/site/until.js';
import { defineBareMetalHosts } from '../baselines/kubernetes.js';
import { hostOf, TENANTS } from '../fleet.js';
import { Kube } from '../rig/kube.js';
import { CLI, type Rig } from '../rig/rig.js';
import { Site } from '../rig/site.js';
import { inParallel, median, quantile } from '../statistics.js';
import { writesSoFar } from './agent.js';
import { type Row, type Size, step } from './row.js';

const WEBHOOK = 'hostledger-agent-webhook';
const CONFIGURATIONS = '/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations';
const [BARE, CHECKED] = ['bare', 'checked'];
const WARM_UP_PAIRS = 200;

function create(kube: Kube, namespace: string, n: number): Promise<string> {
  const { name, bmc, bootMACAddress } = hostOf(n);
  return kube.text('POST', `/apis/metal3.io/v1alpha1/namespaces/${namespace}/baremetalhosts`, {
    ...{ apiVersion: 'metal3.io/v1alpha1', kind: 'BareMetalHost' },
    ...{ metadata: { name }, spec: { online: false, bmc, bootMACAddress } },
  });
}

/** What the chart makes, Metal3's kind, and the namespaces. */
async function startCluster(rig: Rig) {
  const kubernetes = rig.owning(await startKubernetes({ dir: join(rig.dir, 'admitting'), name: 'east' }));
  const kube = new Kube(kubernetes);
  for (const crd of crds) await kube.json('POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', crd);
  for (const name of ['hostledger-system', BARE, CHECKED, ...TENANTS])
    await kube.json('POST', '/api/v1/namespaces', { metadata: { name } });
  await kube.json('POST', '/api/v1/namespaces/hostledger-system/secrets', { metadata: { name: WEBHOOK } });
  await kube.json('POST', CONFIGURATIONS, { metadata: { name: WEBHOOK } });
  await defineBareMetalHosts(kubernetes);
  return { kubernetes, kube };
}

/** Exempts one namespace, and waits until the machine of a registered host is refused in the other. */
async function checkOnlyOneNamespace(kube: Kube): Promise<void> {
  const value = { matchLabels: { 'kubernetes.io/metadata.name': CHECKED } };
  const patch = [{ op: 'add', path: '/webhooks/0/namespaceSelector', value }];
  await kube.json('PATCH', `${CONFIGURATIONS}/${WEBHOOK}`, patch, 'application/json-patch+json');
  await until('the bare namespace is exempt', () => create(kube, BARE, 0).catch(() => false));
  await until('the webhook refuses', async () =>
    (await create(kube, CHECKED, 1).catch(String)).includes('is not placed'),
  );
}

export async function* admission(rig: Rig, size: Size): AsyncGenerator<Row> {
  step('the webhook');
  const count = size.tenth;
  const site = await Site.start(rig, 'admitting', count, { standIn: false });
  const { kubernetes, kube } = await startCluster(rig);
  let next = count;
  await inParallel(count, 64, (n) => create(kube, TENANTS[n % TENANTS.length], next++));

  const config = join(rig.dir, 'admitting-agent.json');
  writeFileSync(config, JSON.stringify(site.service.agent));
  const env = {
    HOSTLEDGER_CONFIG: config,
    HOSTLEDGER_KUBECONFIG: kubernetes.kubeconfigPath,
    HOSTLEDGER_AGENT_PORT: '0',
    HOSTLEDGER_AGENT_WEBHOOK: 'https://127.0.0.1:0',
    HOSTLEDGER_AGENT_WEBHOOK_PORT: '0',
  };
  const events = async (type: string): Promise<number> =>
    Number((await site.sql(`select count(*) from events where type like '${type}'`))[0].count);
  const urlOfWebhook = async () =>
    (await kube.json('GET', `${CONFIGURATIONS}/${WEBHOOK}`)).webhooks?.[0].clientConfig.url;
  // The agent registers its new port once it has read both sides.
  async function startAgent() {
    const before = await urlOfWebhook();
    const started = await rig.node('agent', [CLI, 'agent'], { env });
    await until('the agent registers its webhook', async () => (await urlOfWebhook()) !== before);
    return started;
  }

  let agent = await startAgent();
  await until('all objects are reported', async () => (await events('ForeignHostSeen')) === count, 300_000);
  const writes = async () => (await events('Foreign%')) + (await writesSoFar(kube, 'baremetalhosts'));
  const written = await writes();
  await sleep(size.seconds * 3000);
  await agent.stop();
  agent = await startAgent();
  await sleep(size.seconds * 3000);
  const needless = (await writes()) - written;

  await checkOnlyOneNamespace(kube);
  const times = { [BARE]: [] as number[], [CHECKED]: [] as number[] };
  for (let pair = -WARM_UP_PAIRS; pair < count / 5; pair++) {
    for (const namespace of pair % 2 === 0 ? [BARE, CHECKED] : [CHECKED, BARE]) {
      const began = performance.now();
      await create(kube, namespace, next++);
      if (pair >= 0) times[namespace].push(performance.now() - began);
    }
  }
  await agent.stop();
  await site.stopBrokers();
  kube.close();
  await kubernetes.stop();

  const compared = (of: (values: number[]) => number) => ({
    unit: 'ms',
    value: of(times[CHECKED]),
    against: of(times[BARE]),
  });
  const objects = `${count.toLocaleString('en')} foreign BareMetalHosts`;
  yield { measure: `writes by an idle and a restarted agent with ${objects}`, unit: '', value: needless, atMost: 0 };
  yield { measure: 'a create through the webhook, against a bare one: median', ...compared(median) };
  yield {
    measure: 'a create through the webhook, against a bare one: p99',
    ...compared((values) => quantile(values, 0.99)),
    atMost: 3,
  };
}
