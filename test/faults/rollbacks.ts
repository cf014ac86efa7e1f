import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { verifyLedger } from '#ledger';
import { hostledgerOn } from './site/program.js';
import { type Site, startSite } from './site/site.js';
import { until } from './site/until.js';
import { takeSnapshot } from './snapshots.js';
import { Workload } from './workload.js';

interface Rollback {
  /** Marks the moment to go back to, and gives the step that goes there. */
  prepare(site: Site): Promise<() => Promise<void>>;
  /** Whether the brokers come back with their kept heads. If not, only the agents can tell. */
  keepsHeads: boolean;
}

/** These lose acknowledged commands, which the checker must never excuse, so each gets a site and a verdict of its own. */
export const rollbacks: Record<string, Rollback> = {
  'put a disk snapshot back': {
    prepare: ({ database, dir }) => takeSnapshot(database.primary, join(dir, 'postgres-0')),
    keepsHeads: true,
  },
  'fail over to an asynchronous standby, with new brokers': {
    async prepare({ database }) {
      await database.addStandby();
      await database.sql('alter system reset synchronous_standby_names');
      await database.sql('select pg_reload_conf()');
      await database.standby!.crash();
      return async () => {
        await database.primary.crash();
        await database.standby!.start();
        await database.promote();
      };
    },
    keepsHeads: false,
  },
};

const HARMFUL = `select type from events where position > $1 and type in ('ClaimBound', 'HostTaskTaken')`;

/** Loses bindings under load while every broker and agent is down, and recovers. It throws if a host was at risk. */
export async function rollBack({ prepare, keepsHeads }: Rollback, seed: string): Promise<{ lostEvents: number }> {
  const site = await startSite({ brokers: 2, natsNodes: 1 });
  const workload = new Workload(site, { seed, clusters: 1, tenants: 4, pauseMs: 100 });
  try {
    const { database, brokers, admin } = site;
    const cluster = (await workload.setUp()).clusters[0]!;
    const head = async (): Promise<number> => Number((await database.sql('select position from head'))[0].position);
    workload.start();
    await workload.served();
    const goBack = await prepare(site);
    await workload.served();
    const from = await head();
    await until('an agent has stored a head of the time that is to be lost', async () => {
      const lease = await cluster.lease();
      return Number.parseInt(lease?.metadata.annotations?.['hostledger.io/seen']) > from;
    });
    await until('a host is bound', async () => (await database.sql(HARMFUL, [from])).length);

    await Promise.all([...brokers, ...cluster.agents].map((program) => program.kill()));
    const last = await head();
    await goBack();
    const kept = await head();
    if (!keepsHeads) for (const { stateDir } of brokers) rmSync(stateDir, { recursive: true });
    await Promise.all(brokers.map((broker) => broker.start()));
    await workload.served();
    await Promise.all(cluster.agents.map((agent) => agent.start()));
    await until('the ledger is on hold', async () => (await admin.ledger.status()).hold);
    await workload.stop();
    const [harm] = await database.sql(HARMFUL, [kept]);
    if (harm) throw new Error(`${harm.type} was written to a ledger that had gone back`);

    const kubeconfig = cluster.kubernetes.kubeconfigPath;
    await hostledgerOn(
      database.url,
      'recover',
      '--kubeconfig',
      kubeconfig,
      '--apply',
      '--leave-out',
      '--reason',
      'lost',
    );
    for (const state of ['Available', 'Dirty'] as const) {
      const [free] = (await admin.hosts.list({ state })).items;
      if (free) throw new Error(`${free.name} is ${state} after the recovery, and nobody has vouched for it`);
    }
    if (!(await verifyLedger({ url: database.url })).ok) throw new Error('the recovered ledger does not verify');
    return { lostEvents: last - kept };
  } finally {
    await workload.stop();
    await site.stop();
  }
}
