import { Server } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Claim, ClaimHost } from '#contracts';
import { ActionButtons } from '../actions/action-provider.js';
import { useMay } from '../session/session.js';
import { Card } from '../ui/layout.js';
import { HostLink } from '../ui/links.js';
import { State } from '../ui/marks.js';
import { pairs } from '../ui/pairs.js';
import { Empty } from '../ui/states.js';
import { type Column, Table } from '../ui/table.js';
import { heldHostActions } from './claim-actions.js';

export function HeldHosts({ claim }: { claim: Claim }): ReactNode {
  const may = useMay();
  const leaving = new Set(claim.releasing);
  const rows = [...claim.hosts, ...leaving];
  const columns: (Column<ClaimHost> | false)[] = [
    { title: 'Host', cell: ({ id, name }) => <HostLink id={id} name={name} /> },
    {
      title: 'State',
      cell: (host) => (
        <span className="chips">
          <State state={leaving.has(host) ? 'Releasing' : 'Bound'} />
          {host.ready === false && <span className="tag">Being set up</span>}
          {host.inUse && <span className="tag">In use</span>}
          {host.fault && <span className="tag">Fault: {host.fault}</span>}
        </span>
      ),
    },
    { title: 'Boot MAC', cell: ({ bootMACAddress }) => <code>{bootMACAddress}</code> },
    rows.some(({ details }) => details) && { title: 'Details', cell: ({ details }) => pairs(details) },
    may('claims.replace') && {
      title: 'Actions',
      kind: 'actions',
      cell: (host) => !leaving.has(host) && <ActionButtons small actions={heldHostActions(claim, host, may)} />,
    },
  ];
  return (
    <Card title="Hosts">
      {rows.length === 0 ? (
        <Empty title={claim.endedAt ? 'It holds no hosts any more' : 'It holds no hosts yet'} icon={Server} />
      ) : (
        <Table label="Hosts of the claim" columns={columns} rows={rows} keyOf={({ id }) => id} />
      )}
    </Card>
  );
}
