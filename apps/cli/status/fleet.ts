import type { Command } from 'commander';
import type { Attention, AttentionKind, FleetStatus } from '#contracts';
import { leaf } from '../command/define.js';
import { readPages } from '../command/paging.js';
import { online, type Session } from '../command/session.js';
import { oneOf } from '../input/values.js';
import { section } from '../output/cells.js';
import { age } from '../output/text.js';
import { capacityColumns } from './capacity.js';

const SHOWN_OF_EACH = 10;

const titles: Record<AttentionKind, string> = {
  ClockFault: "The database's clock has stepped",
  LedgerOnHold: 'The ledger is on hold',
  ClusterOnHold: 'Clusters on hold',
  Drift: 'Drift between the clusters and the ledger',
  SilentAgent: 'Silent agents',
  StuckRelease: 'Stuck releases',
  StuckMove: 'Stuck moves',
  StuckClaim: 'Claims that their cluster cannot serve',
  HostFault: 'Hosts with a fault',
  UnsatisfiableClaim: 'Claims that cannot be met',
  BookingAtRisk: 'Bookings at risk',
  DrainBlocked: 'Claims in the way of a maintenance',
  LeaseEnding: 'Leases that end soon',
  FailingSubscription: 'Subscriptions that do not get their events',
  DirtyHost: 'Dirty hosts',
  QuarantinedHost: 'Quarantined hosts',
};

const itemLines = ({ tenant, name, since, message, command, role, orTenant }: Attention): string[] => [
  `${tenant ? `${tenant}/` : ''}${name}${since ? `, for ${age(since)}` : ''}: ${message}${role ? `. Ask ${orTenant ? 'its tenant or ' : ''}an ${role} to run:` : ''}`,
  `  ${command}`,
];

function attentionLines({ attention, attentionCounts }: FleetStatus, most: number): string[] {
  if (attention.length === 0) return ['', 'Nothing needs attention.'];
  return [...new Set(attention.map(({ kind }) => kind))].flatMap((kind) => {
    const shown = attention.filter((item) => item.kind === kind).slice(0, most);
    const count = attentionCounts[kind] ?? shown.length;
    const more =
      count > shown.length ? [`and ${count - shown.length} more; to see all: hostledger status --kind ${kind}`] : [];
    return section(`${titles[kind] ?? kind} (${count})`, [...shown.flatMap(itemLines), ...more]);
  });
}

async function listKind({ client, print }: Session, kind: AttentionKind): Promise<void> {
  const page = await readPages(client, 'attention.list', { kind });
  const columns = (['tenant', 'name', 'since', 'message', 'command'] as const).map((title) => ({
    title,
    value: (item: Attention) => item[title],
  }));
  const lines = [`${titles[kind]} (${page.items.length})`, ...page.items.flatMap(itemLines).map((line) => `  ${line}`)];
  await print.result(page, { rows: page.items, columns, lines });
}

export function define(status: Command): void {
  leaf(status, ['hostledger status', 'hostledger status -o json', 'hostledger status --kind DirtyHost'])
    .option('--kind <kind>', 'List all that needs attention of one kind, such as DirtyHost', oneOf(Object.keys(titles)))
    .action(
      online(async (session, { kind }: { kind?: AttentionKind }) => {
        if (kind) return listKind(session, kind);
        const { client, print } = session;
        const fleet = await client.fleet.status();
        const columns = capacityColumns(fleet.pools.some(({ tenant }) => tenant));
        const most = print.format === 'wide' ? Infinity : SHOWN_OF_EACH;
        const lines = [...print.table(fleet.pools, columns), ...attentionLines(fleet, most)];
        await print.result(fleet, { rows: fleet.pools, columns, lines });
      }),
    );
}
