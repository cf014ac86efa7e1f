import type { Host, PastHost } from '#contracts';
import { ClaimLink, HostLink } from '../ui/links.js';
import { MaintenanceTag, State } from '../ui/marks.js';
import type { Column } from '../ui/table.js';

/** What a host has in common with a host of the past. */
export const hostColumns: Column<Host | PastHost>[] = [
  { title: 'Host', cell: ({ id, name }) => <HostLink id={id} name={name} /> },
  {
    title: 'State',
    cell: ({ state, maintenance }) => (
      <span className="chips">
        <State state={state} /> {maintenance && <MaintenanceTag />}
      </span>
    ),
  },
  { title: 'Pool', cell: ({ pool }) => pool },
  {
    title: 'Holder',
    cell: ({ claim }) =>
      claim && (
        <>
          <span className="muted">{claim.tenant} / </span>
          <ClaimLink id={claim.id} name={claim.name} />
        </>
      ),
  },
];
