import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { crds } from '#agent';
import { startKubernetes } from '#devstack';
import { TENANTS } from '../fleet.js';
import { Kube } from '../rig/kube.js';
import { CLI, type Rig } from '../rig/rig.js';
import { Site } from '../rig/site.js';
import { inParallel, median, quantile } from '../statistics.js';
import { CALLERS, type Row, type Size, step } from './row.js';

const GROUP = '/apis/hostledger.io/v1alpha1';
const BARE_WRITERS = 64;
const SINGLE_CLAIMS = 100;

/** The API server's own count of writes to one resource. */
export async function writesSoFar(kube: Kube, resource = 'baremetalclaims'): Promise<number> {
  const lines = (await kube.text('GET', '/metrics')).split('\n');
  const isWrite = new RegExp(`^apiserver_request_total.*resource="${resource}".*verb="(POST|PUT|PATCH|APPLY|DELETE)"`);
  const writes = lines.filter((line) => isWrite.test(line));
  return writes.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}

/** Notes when each object first shows the phase Bound. */
async function watchBound(kube: Kube) {
  const bound = new Map<string, number>();
  let version = '';
  // The API server ends a watch that falls behind.
  async function follow(): Promise<void> {
    for (;;) {
      const response = await kube.stream('GET', `${GROUP}/baremetalclaims?watch=1&resourceVersion=${version}`);
      for await (const line of createInterface(response)) {
        // A refusal, as while a new kind's storage starts, is a line with no object.
        const { metadata, status } = JSON.parse(line).object ?? { metadata: {} };
        version = metadata.resourceVersion ?? '';
        if (status?.phase === 'Bound' && !bound.has(metadata.name)) bound.set(metadata.name, performance.now());
      }
      await sleep(50);
    }
  }
  let failure: unknown;
  follow().catch((error) => (failure = error));
  /** Mirrors a second, from the first of `count` more to the last. */
  async function rateOfNext(count: number): Promise<number> {
    const from = bound.size;
    const deadline = Date.now() + 30_000 + count * 20;
    while (bound.size < from + count) {
      if (failure) throw failure;
      if (Date.now() > deadline) throw new Error(`only ${bound.size - from} of ${count} mirrors appeared`);
      await sleep(5);
    }
    const times = [...bound.values()].slice(from);
    return (count * 1000) / (times.at(-1)! - times[0]);
  }
  return { bound, rateOfNext };
}

/** The agent's own objects once more, each with the two writes that an object with a status needs. */
async function writeBare(kube: Kube, mirrors): Promise<void> {
  await inParallel(mirrors.length, BARE_WRITERS, async (n) => {
    const { apiVersion, kind, metadata, spec, status } = mirrors[n];
    const { namespace, labels, annotations } = metadata;
    const path = `${GROUP}/namespaces/${namespace}/baremetalclaims`;
    const made = await kube.json('POST', path, {
      apiVersion,
      kind,
      metadata: { name: `bare-${n}`, labels, annotations },
      spec,
    });
    await kube.text('PUT', `${path}/bare-${n}/status`, { ...made, status });
  });
}

export async function* mirrors(rig: Rig, size: Size): AsyncGenerator<Row> {
  step('the agent');
  const count = size.tenth;
  const site = await Site.start(rig, 'mirrored', 2 * count, { standIn: false });
  const held = count / 10;
  const create = (name: string, n: number) => site.admin.claims.create({ tenant: TENANTS[n % TENANTS.length], name });
  await inParallel(count - held, CALLERS, (n) => create(`c${n}`, n));

  const kubernetes = rig.owning(await startKubernetes({ dir: join(rig.dir, 'east'), name: 'east' }));
  const kube = new Kube(kubernetes);
  for (const crd of crds) await kube.json('POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', crd);
  for (const name of ['hostledger-system', ...TENANTS])
    await kube.json('POST', '/api/v1/namespaces', { metadata: { name } });
  await sleep(6000);
  await kube.json('GET', `${GROUP}/baremetalclaims`).catch(() => sleep(2000));
  const watch = await watchBound(kube);
  const config = join(rig.dir, 'agent.json');
  writeFileSync(config, JSON.stringify(site.service.agent));
  const env = {
    HOSTLEDGER_CONFIG: config,
    HOSTLEDGER_KUBECONFIG: kubernetes.kubeconfigPath,
    HOSTLEDGER_AGENT_PORT: '0',
  };
  const startAgent = () => rig.node('agent', [CLI, 'agent'], { env });

  let agent;
  const [rate] = await Promise.all([watch.rateOfNext(count), startAgent().then((started) => (agent = started))]);
  step(`  ${Math.round(rate)} mirrors a second`);
  const { items } = await kube.json('GET', `${GROUP}/baremetalclaims`);
  await sleep(1000);
  const written = await writesSoFar(kube);
  if (written < count) throw new Error(`the API server counted ${written} writes of ${count} mirrors`);
  await sleep(size.seconds * 3000);
  await agent.stop();
  agent = await startAgent();
  // A new claim's mirror shows that the restarted agent is at work; its own writes are taken off.
  await Promise.all([watch.rateOfNext(1), create('probe', 0)]);
  await sleep(size.seconds * 3000);
  const needless = (await writesSoFar(kube)) - written - Math.floor(written / count);

  const delays: number[] = [];
  for (let n = 0; n < Math.min(SINGLE_CLAIMS, held - 1); n++) {
    const asked = performance.now();
    await Promise.all([watch.rateOfNext(1), create(`single-${n}`, n)]);
    delays.push(watch.bound.get(`single-${n}`)! - asked);
  }
  await agent.stop();
  await site.stopBrokers();
  const [bare] = await Promise.all([watch.rateOfNext(count), writeBare(kube, items)]);
  kube.close();
  await kubernetes.stop();

  yield { measure: 'mirrors written, against bare writes', unit: '/s', value: rate, against: bare, atLeast: 0.8 };
  yield {
    measure: `writes by an idle and a restarted agent with ${count.toLocaleString('en')} mirrors`,
    unit: '',
    value: needless,
    atMost: 0,
  };
  yield { measure: 'from a request to its Bound object: median', unit: 'ms', value: median(delays) };
  yield { measure: 'from a request to its Bound object: p99', unit: 'ms', value: quantile(delays, 0.99) };
}
