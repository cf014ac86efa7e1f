import type { Thing } from './kube.js';
import { type Team, world } from './world.js';

export const IN_USE = { externallyProvisioned: true };

/** A BareMetalHost that somebody wrote by hand. */
export const byHand = (address: string, spec: Thing = {}, annotations: Thing = {}): Thing => ({
  metadata: { annotations },
  spec: { online: true, bmc: { address, credentialsName: 'login' }, ...spec },
});

export const addressOf = async (name: string) => (await world.stack.admin.hosts.get({ name })).bmc!.address!;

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
