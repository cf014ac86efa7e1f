import { beforeAll, beforeEach, expect } from 'vitest';
import { freePort } from '#devstack';
import type { Kube, Thing } from './kube.js';
import type { Site } from './site.js';
import { type Team, world } from './world.js';

export const IN_USE = { externallyProvisioned: true };

/** A BareMetalHost that somebody wrote by hand. */
export const byHand = (address: string, spec: Thing = {}, annotations: Thing = {}): Thing => ({
  metadata: { annotations },
  spec: { online: true, bmc: { address, credentialsName: 'login' }, ...spec },
});

/** A host's address under the one Redfish driver for which Metal3 needs no MAC. */
export const addressOf = async (name: string) =>
  (await world.stack.admin.hosts.get({ name })).bmc!.address!.replace('redfish:', 'redfish-virtualmedia:');

export const causesOf = (name: string) => async () =>
  ((await world.stack.admin.hosts.get({ name })).blocks ?? []).map(({ cause }) => cause);

/** The drift in a team's namespaces. */
export const driftOf = (team: Team) => async () =>
  (await world.stack.admin.drift.list({ limit: 1000 })).items
    .filter(({ namespace }) => [team.name, `${team.name}-annex`].includes(namespace))
    .map(({ kind, cluster, name }) => `${kind} ${cluster} ${name}`);

/** The ledger's events of one type about the BareMetalHosts of a team. */
export const eventsOf = (team: Team, type: string) =>
  world.stack
    .sql(`select data from events where type = $1 and data->>'namespace' in ($2, $2 || '-annex') order by position`, [
      type,
      team.name,
    ])
    .then((rows) => rows.map(({ data }) => data as Thing));

export const headOf = async () => (await world.stack.admin.ledger.status()).head.position;

export const WEBHOOK = 'hostledger-agent-webhook';

export const webhookOf = async ({ kube }: Site): Promise<Thing | undefined> =>
  (await kube.get('ValidatingWebhookConfiguration', WEBHOOK))?.webhooks?.[0];

/** What the API server says to a write: `admitted`, or its refusal. */
export const outcomeOf = (write: Promise<unknown>): Promise<string> =>
  write.then(
    () => 'admitted',
    (error: Error) => error.message,
  );

export function setStatus(kube: Kube, name: string, operationalStatus: string) {
  const provisioning = { ID: '', state: 'available' };
  const status = { operationalStatus, provisioning, errorCount: 0, errorMessage: '', poweredOn: true };
  const path = `${kube.path('BareMetalHost', name)}/status`;
  return outcomeOf(kube.send('PATCH', path, { status }, 'application/merge-patch+json'));
}

export const dryRun = (kube: Kube, name: string, { metadata, spec }: Thing) =>
  kube.send('POST', `${kube.path('BareMetalHost')}?dryRun=All`, {
    ...{ apiVersion: 'metal3.io/v1alpha1', kind: 'BareMetalHost' },
    ...{ metadata: { ...metadata, name }, spec },
  });

/** Waits until the API server asks the webhook: some readers take this address for octal, so it is always refused. */
export const untilRefusing = ({ kube }: Site) =>
  expect
    .poll(() => outcomeOf(dryRun(kube.in('default'), 'probe', byHand('ipmi://192.0.2.010'))))
    .toContain('cannot be identified');

/** From here on, the agents of both clusters serve the webhook, each cluster's on one port. */
export function useWebhook() {
  beforeAll(async () => {
    for (const site of [world.east, world.west]) {
      await site.install('Cluster', 'BareMetalHost', 'HardwareData');
      const port = String(await freePort());
      Object.assign(site.usualEnv, {
        HOSTLEDGER_AGENT_WEBHOOK: `https://127.0.0.1:${port}`,
        HOSTLEDGER_AGENT_WEBHOOK_PORT: port,
      });
      await site.stopAgents();
    }
  });
  beforeEach(async () => void (await Promise.all([world.east, world.west].map(untilRefusing))));
}
