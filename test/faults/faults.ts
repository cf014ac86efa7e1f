import { setTimeout as sleep } from 'node:timers/promises';
import { stepDatabaseClock } from '../../libs/ledger/testing/database-clock.js';
import type { Random } from './random.js';
import type { Link } from './site/relay.js';
import type { Site } from './site/site.js';
import { until } from './site/until.js';
import type { Workload } from './workload.js';

type Broker = Site['brokers'][number];

interface Caught {
  broker: Broker;
  link: Link;
}

/** Does the harm and mends it. One that stops a broker gives the milliseconds until every tenant was served without it. */
export type Fault = (workload: Workload, random: Random) => Promise<number | void>;

const LARGE = 12_000;
/** Postgres's wire protocol: Binds to the statements `begin` and `commit`, a Sync, and the answer once no transaction is open. */
const BEGIN = 'B\0\0\0\x13\0begin\0';
const COMMIT = 'B\0\0\0\x14\0commit\0';
const SYNC = 'S\0\0\0\x04';
const IDLE = 'Z\0\0\0\x05I';
/** Where the commit is, or -1. A batch that is sent whole has no BEGIN, and its Sync commits it. */
const commitIn = (chunk: Buffer): number =>
  chunk.includes('take lock') && !chunk.includes(BEGIN) ? chunk.lastIndexOf(SYNC) : chunk.indexOf(COMMIT);
/** Of a batch with events. */
const isCommit = (chunk: Buffer): boolean => commitIn(chunk) >= 0 && chunk.includes('move head');
/** A batch that was decided without the lock has none until Postgres has read its first statements. */
const withLock = (chunk: Buffer): number => (chunk.includes('take lock') ? commitIn(chunk) : 0);

/** Where the first large message ends, if the chunk starts with a message and has one. */
function endOfLargeMessage(chunk: Buffer): number | undefined {
  for (let at = 0; at + 5 <= chunk.length;) {
    const length = chunk.readUInt32BE(at + 1);
    at += 1 + length;
    if (length > LARGE) return at < chunk.length ? at : undefined;
  }
  return undefined;
}

/**
 * Sets the trap for the first of the brokers to meet it. After a time-out, clients keep to one replica for a minute,
 * so a broker that was chosen beforehand might write nothing for that long.
 */
async function spring(brokers: Broker[], trap: (chunk: Buffer, caught: Caught) => boolean): Promise<Caught> {
  let caught: Caught | undefined;
  for (const broker of brokers) {
    broker.relay.trap = (chunk, link) => {
      if (!trap(chunk, { broker, link })) return false;
      caught = { broker, link };
      for (const { relay } of brokers) relay.trap = undefined;
      return true;
    };
  }
  return until('a broker writes', () => caught);
}

/** Stops the broker with `sent` bytes of a chunk at Postgres, as if the rest had still been in its own buffer. */
function freezeAfter({ broker, link }: Caught, chunk: Buffer, sent: number): true {
  broker.freeze();
  link.server.write(chunk.subarray(0, sent));
  link.held = [chunk.subarray(sent)];
  return true;
}

async function thawWhenServed(workload: Workload, { broker, link }: Caught): Promise<number> {
  const ms = await workload.served().finally(broker.thaw);
  link.resume();
  return ms;
}

/** Waits until an agent has mirrored a claim that was made after this call. */
async function mirrored(workload: Workload, cluster: Workload['clusters'][number]): Promise<void> {
  const from = workload.history.calls.length;
  await until(`${cluster.name} shows a new claim`, () => {
    const shown = new Set(
      workload.samples.findLast((one) => one.cluster === cluster.name)?.objects.map((o) => o.claimId),
    );
    return workload.history.calls
      .slice(from)
      .some(({ operation, reply }) => operation === 'claims.create' && reply && shown.has(reply.result.id));
  });
}

export const faults = {
  async 'kill a broker at its commit'(workload) {
    let killed: Promise<void> | undefined;
    const { broker } = await spring(workload.site.brokers, (chunk, { broker, link }) => {
      if (!isCommit(chunk)) return false;
      link.server.write(chunk);
      killed = broker.kill();
      return true;
    });
    const ms = await workload.served();
    await killed;
    await broker.start();
    return ms;
  },

  async 'kill a broker in a delivery'(workload) {
    const { sender, repeated } = await workload.subscribers!.interrupt();
    await sender.kill();
    const ms = await workload.served();
    await repeated();
    await sender.start();
    return ms;
  },

  async 'freeze a broker in a delivery'(workload) {
    const { sender, repeated } = await workload.subscribers!.interrupt();
    sender.freeze();
    await repeated().finally(sender.thaw);
  },

  async 'freeze a broker that holds the lock'(workload) {
    const frozen = await spring(
      workload.site.brokers,
      (chunk, caught) => isCommit(chunk) && freezeAfter(caught, chunk, withLock(chunk)),
    );
    return thawWhenServed(workload, frozen);
  },

  async 'freeze a broker in a large statement'(workload, random) {
    const { site, history } = workload;
    const broker = random.pick(site.brokers);
    const client = await site.client({ ...site.adminConfig, httpUrl: broker.httpUrl }, { transport: 'http' });
    const input = { name: `large-${history.calls.length}`, annotations: { note: 'x'.repeat(LARGE) } };
    const frozen = spring([broker], (chunk, caught) => {
      // The statement has begun, so Postgres no longer counts the session as idle.
      const end = endOfLargeMessage(chunk);
      return end !== undefined && freezeAfter(caught, chunk, end + 1);
    });
    const call = history.call({ principal: site.adminConfig.principal, client }, 'hosts.register', input);
    const ms = await thawWhenServed(workload, await frozen);
    await call;
    return ms;
  },

  async 'cut the connection after COMMIT'({ site }) {
    const { link } = await spring(site.brokers, (chunk, { link }) => {
      if (!isCommit(chunk)) return false;
      link.deaf = true;
      link.server.on('data', (answer) => answer.includes(IDLE) && link.cut()).write(chunk);
      return true;
    });
    await until('the commit is through', () => link.client.destroyed);
  },

  async 'cut the connection before COMMIT'({ site, history }) {
    const { broker, link } = await spring(
      site.brokers,
      (chunk, { link }) => isCommit(chunk) && chunk.includes('ClaimRequested') && Boolean((link.held = [])),
    );
    const client = await site.client({ ...site.adminConfig, httpUrl: broker.httpUrl }, { transport: 'http' });
    const read = history.call({ principal: site.adminConfig.principal, client }, 'claims.list', {});
    // Time for a broker that does not wait for its commit to reply, or to show the new claim.
    await sleep(500);
    link.cut();
    await read;
  },

  async 'crash Postgres'({ site }) {
    await site.database.primary.crash();
    await site.database.primary.start();
  },

  async 'fail over to the standby'(workload) {
    const { database } = workload.site;
    await database.addStandby();
    await workload.served();
    // With the standby away, commits reach the primary alone, and are lost with it.
    await database.standby!.crash();
    const waiting = `select from pg_stat_activity where wait_event = 'SyncRep'`;
    await until('a commit waits for the standby', async () => (await database.sql(waiting)).length);
    await database.primary.crash();
    await database.standby!.start();
    await database.promote();
  },

  async "step the database's clock"({ site }, random) {
    const { database, brokers } = site;
    const days = random.pick([365, -365]);
    const notices = () => brokers.map((broker) => broker.output().split('commands are refused until').length);
    const before = notices();
    await stepDatabaseClock(database.url, `${days} days`);
    await until('every broker says why it refuses', () => notices().every((count, at) => count > before[at]!));
    await stepDatabaseClock(database.url, `${-days} days`);
    const [late] = await database.sql(`select position from head where at > now() + interval '1 minute'`);
    if (late) throw new Error(`event ${late.position} has the time of a clock that had stepped`);
  },

  async 'kill a NATS node'(workload, random) {
    const node = random.pick(workload.site.nats.nodes);
    await node.crash();
    await workload.served();
    await node.start();
  },

  async 'kill the active agent'(workload, random) {
    const cluster = random.pick(workload.clusters);
    const agent = await cluster.leader();
    await agent.kill();
    await mirrored(workload, cluster);
    await agent.start();
  },

  async 'freeze the active agent'(workload, random) {
    const cluster = random.pick(workload.clusters);
    const agent = await cluster.leader();
    agent.freeze();
    await mirrored(workload, cluster).finally(agent.thaw);
  },

  async 'restart the API server'(workload, random) {
    const cluster = random.pick(workload.clusters);
    await cluster.kubernetes.restartApiServer();
    await mirrored(workload, cluster);
  },

  async 'silence the watches'(workload, random) {
    const cluster = random.pick(workload.clusters);
    const links = [...cluster.relay.links];
    for (const link of links) link.deaf = true;
    // Under TLS a watch looks like any other connection, so all go silent until the agent gives one up.
    await until('the agent gives up a silent connection', () => links.some((link) => link.client.destroyed));
    for (const link of links) link.cut();
    await mirrored(workload, cluster);
  },
} satisfies Record<string, Fault>;

export type FaultName = keyof typeof faults;
export const faultNames = Object.keys(faults) as FaultName[];
