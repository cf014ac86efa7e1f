import { setTimeout as sleep } from 'node:timers/promises';
import { connect, credsAuthenticator, headers } from 'nats';
import { inboxPrefix, requestSubject, TIMEOUT_HEADER } from '#contracts';
import { type Site, startSite } from './site/site.js';
import { until } from './site/until.js';

/** A distant database keeps the broker's capacity low enough for this machine to offer ten times as much. */
const DATABASE_DELAY_MS = 500;
const PATIENCE_MS = 5000;
const BURST = 4096;

export interface Overload {
  /** Requests a second. */
  capacity: number;
  offered: number;
  served: number;
  refusedShare: number;
  medianRefusalMs: number;
  droppedShare: number;
  /** Requests that were carried out in a batch that began after their caller had given up. */
  late: number;
  /** The broker's live memory in each quarter of the flood, at its highest. */
  memoryMiB: number[];
}

function memoryByQuarter({ brokers }: Site, since: number, seconds: number): number[] {
  const most = [0, 0, 0, 0];
  for (const [, at, bytes] of brokers[0]!.output().matchAll(/^live (\d+) (\d+)$/gm)) {
    const quarter = Math.floor((Number(at) - since) / (250 * seconds));
    if (quarter in most) most[quarter] = Math.max(most[quarter]!, Math.round(Number(bytes) / 2 ** 20));
  }
  return most;
}

/** Measures what one broker can serve, and then sends ten times that without waiting for replies. */
export async function overload(seconds: number): Promise<Overload> {
  const site = await startSite({ brokers: 1, natsNodes: 1 });
  try {
    await site.brokers[0]!.kill();
    await site.brokers[0]!.start(new URL('./live-memory.js', import.meta.url));
    return await flood(site, seconds);
  } finally {
    await site.stop();
  }
}

async function flood(site: Site, seconds: number): Promise<Overload> {
  const { principal, natsUrl, natsCreds } = site.adminConfig;
  const { id } = await site.admin.hosts.register({ name: 'n1' });
  site.brokers[0]!.relay.delayMs = DATABASE_DELAY_MS;
  const authenticator = credsAuthenticator(new TextEncoder().encode(natsCreds));
  const nats = await connect({ servers: natsUrl, authenticator });
  site.atStop(() => nats.close());

  const inbox = `${inboxPrefix(principal)}.flood`;
  const sentAt: number[] = [];
  let outcomes = { served: 0, dropped: 0, refusalMs: [] as number[] };
  let answered = 0;
  nats.subscribe(`${inbox}.*`, {
    callback(_, { subject, data }) {
      const code = JSON.parse(Buffer.from(data).toString()).error?.code;
      answered++;
      const ms = Date.now() - sentAt[Number(subject.slice(inbox.length + 1))]!;
      if (code === 'Overloaded') outcomes.refusalMs.push(ms);
      else outcomes[code ? 'dropped' : 'served']++;
    },
  });
  const send = (patienceMs: number): void => {
    const n = sentAt.push(Date.now()) - 1;
    const head = headers();
    head.set(TIMEOUT_HEADER, String(patienceMs));
    // Each writes an event, and none makes the live state grow.
    const body = JSON.stringify({ id, reason: `flood ${n}`, requestId: `flood-${n}` });
    nats.publish(requestSubject(principal, 'hosts.maintain'), body, { reply: `${inbox}.${n}`, headers: head });
  };
  const drained = () => until('every request is answered', () => answered === sentAt.length);
  const answeredShare = (share: number) =>
    until(
      'a burst is served',
      () => sentAt.length - answered <= (1 - share) * BURST && { answered, at: performance.now() },
    );

  let capacity = 0;
  // The first round warms the broker up.
  for (let round = 0; round < 2; round++) {
    for (let n = 0; n < BURST; n++) send(600_000);
    // The first batch and the last ones are not full.
    const [from, to] = [await answeredShare(1 / 8), await answeredShare(3 / 4)];
    capacity = (to.answered - from.answered) / ((to.at - from.at) / 1000);
    await drained();
  }

  outcomes = { served: 0, dropped: 0, refusalMs: [] };
  const first = sentAt.length;
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  for (; elapsed() < seconds; await sleep(5))
    while (sentAt.length - first < 10 * capacity * elapsed()) send(PATIENCE_MS);
  const { served } = outcomes;
  await drained();

  const sent = sentAt.length - first;
  const done = await site.database.sql(
    `select substr(request_id, 7)::int as n, extract(epoch from at)::float8 * 1000 as at from events where request_id like 'flood-%'`,
  );
  const refusals = outcomes.refusalMs.sort((a, b) => a - b);
  // The broker counts from a request's arrival, and the slowest refusal shows how long that can take.
  const allowedMs = PATIENCE_MS + DATABASE_DELAY_MS + (refusals.at(-1) ?? 0);
  const late = done.filter(({ n, at }) => n >= first && at > sentAt[n]! + allowedMs).length;
  return {
    capacity,
    offered: sent / seconds,
    served: served / seconds,
    refusedShare: refusals.length / sent,
    medianRefusalMs: refusals[refusals.length >> 1] ?? NaN,
    droppedShare: outcomes.dropped / sent,
    late,
    memoryMiB: memoryByQuarter(site, sentAt[first]!, seconds),
  };
}
