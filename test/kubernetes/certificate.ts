import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:tls';
import { expect, it } from 'vitest';
import { freePort } from '#devstack';
import { makeCertificate } from '../../apps/agent/webhook/certificate.js';
import { agentMay } from './chart.js';
import { byHand, outcomeOf, untilRefusing, useWebhook, WEBHOOK, webhookOf } from './support/foreign.js';
import { isWrite, SYSTEM } from './support/site.js';
import { newTeam, shown, world } from './support/world.js';

const DAY_MS = 86_400_000;
const toBase64 = (text: string) => Buffer.from(text).toString('base64');
const fingerprintOf = (base64: string) => new X509Certificate(Buffer.from(base64, 'base64')).fingerprint256;
const stored = async () => (await world.east.kube.in(SYSTEM).get('Secret', WEBHOOK))!.data;
const store = (data: object | null) => world.east.kube.in(SYSTEM).patch('Secret', WEBHOOK, { data });

/** The certificate that a replica serves. Fails unless the configuration's bundle vouches for it. */
async function servedAt(port: string, servername?: string) {
  const ca = Buffer.from((await webhookOf(world.east))!.clientConfig.caBundle, 'base64');
  const socket = connect({ host: '127.0.0.1', port: Number(port), servername, ca });
  try {
    await once(socket, 'secureConnect');
    return socket.getPeerCertificate().fingerprint256;
  } finally {
    socket.destroy();
  }
}

export function certificate() {
  useWebhook();
  const usualPort = () => world.east.usualEnv.HOSTLEDGER_AGENT_WEBHOOK_PORT!;

  it('is one for replicas that start together, and a restart writes nothing', async () => {
    const { east } = world;
    await east.stopAgents();
    await store(null);
    const ports = [usualPort(), String(await freePort()), String(await freePort())];
    const agents = await Promise.all(
      ports.map((port) => east.launch({ env: { HOSTLEDGER_AGENT_ID: port, HOSTLEDGER_AGENT_WEBHOOK_PORT: port } })),
    );
    await untilRefusing(east);
    const fingerprint = fingerprintOf((await stored())['tls.crt']);
    await expect.poll(() => Promise.all(ports.map((port) => servedAt(port)))).toEqual(ports.map(() => fingerprint));
    const writes = agents.flatMap(({ api }) => api.exchanges).filter((one) => isWrite(one) && one.status === 200);
    expect(writes.filter(({ path }) => path.includes('/secrets/'))).toHaveLength(1);
    expect((await east.restartAgent()).api.exchanges.filter(isWrite)).toEqual([]);
  });

  it('is renewed while it runs, and trusted at every moment', async () => {
    const old = await makeCertificate('127.0.0.1', Date.now() - 300 * DAY_MS);
    const { east } = world;
    await east.stopAgents();
    await store({ 'tls.crt': toBase64(old.cert), 'tls.key': toBase64(old.key) });
    const webhooks = [(await webhookOf(east))!];
    webhooks[0]!.clientConfig.caBundle = toBase64(old.cert);
    await east.kube.patch('ValidatingWebhookConfiguration', WEBHOOK, { webhooks });
    const { url } = await east.launch();
    await expect.poll(async () => (await fetch(`${url}/readyz`)).status).toBe(200);
    const renewed = fingerprintOf((await stored())['tls.crt']);
    expect(renewed).not.toBe(fingerprintOf(toBase64(old.cert)));
    const failures: unknown[] = [];
    await expect.poll(() => servedAt(usualPort()).catch((error) => failures.push(error))).toBe(renewed);
    expect(failures).toEqual([]);
    await untilRefusing(east);
  });

  it("is for the chart's Service in a pod", async () => {
    const { east } = world;
    await east.restartAgent({ env: { HOSTLEDGER_AGENT_WEBHOOK: 'service' } });
    const { name, namespace, port } = (await webhookOf(east))!.clientConfig.service;
    expect((await east.kube.in(namespace).get('Service', name))!.spec.ports).toMatchObject([{ port }]);
    expect(await servedAt(usualPort(), `${name}.${namespace}.svc`)).toBe(fingerprintOf((await stored())['tls.crt']));
    // Nothing may be sent to the Service's address, which leads nowhere here.
    await east.restartAgent();
  });

  it('is all that the agent may change, beside its own configuration, whose selectors it leaves alone', async () => {
    const { east } = world;
    expect(await agentMay('update', 'secrets', SYSTEM)).toBe(false);
    for (const verb of ['create', 'update'])
      expect(await agentMay(verb, 'validatingwebhookconfigurations admissionregistration.k8s.io')).toBe(false);
    const namespaceSelector = { matchExpressions: [{ key: 'exempt', operator: 'DoesNotExist' }] };
    const webhooks = [{ ...(await webhookOf(east)), namespaceSelector, failurePolicy: 'Ignore' }];
    await east.kube.patch('ValidatingWebhookConfiguration', WEBHOOK, { webhooks });
    await expect.poll(() => webhookOf(east)).toMatchObject({ namespaceSelector, failurePolicy: 'Fail' });
  });

  it("goes with the chart's objects, and the agent then serves claims and says what is missing", async () => {
    const { east } = world;
    const team = await newTeam({ hosts: 1 });
    await east.kube.delete('ValidatingWebhookConfiguration', WEBHOOK);
    const { url } = await east.restartAgent();
    await team.create('web');
    await shown(team.east, 'BareMetalClaim', 'web', { status: { phase: 'Bound' } });
    expect(await (await fetch(`${url}/readyz`)).text()).toContain(`ValidatingWebhookConfiguration ${WEBHOOK}`);
    await east.stopAgents();
    await expect
      .poll(() => outcomeOf(team.east.create('BareMetalHost', 'a', byHand('203.0.113.200'))))
      .toBe('admitted');
  });
}
