import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Claim, ClaimPhase } from '#contracts';
import { ActionButtons } from '../actions/action-provider.js';
import { useRead } from '../data/read.js';
import { oneOf, useParams } from '../data/url.js';
import { useMay, useSession } from '../session/session.js';
import { ChoiceFilter, PoolFilter, TenantFilter } from '../ui/filters.js';
import { number, targetText } from '../ui/format.js';
import { Card, Page } from '../ui/layout.js';
import { ClaimLink } from '../ui/links.js';
import { Phase } from '../ui/marks.js';
import { Empty, Loaded } from '../ui/states.js';
import { type Column, PAGE_ROWS, Pager, Table } from '../ui/table.js';
import { Ago } from '../ui/time.js';
import { CalendarTags } from './calendar-tags.js';
import { claimActions } from './claim-actions.js';
import { Queue } from './queue.js';

const held = ({ hosts, count }: Claim): string =>
  hosts.length === count ? number(count) : `${number(hosts.length)} of ${number(count)}`;

export function ClaimsPage(): ReactNode {
  const { self } = useSession();
  const may = useMay();
  const [params] = useParams();
  const { tenant, pool, page } = params;
  const phase = oneOf(ClaimPhase.options, params.phase);
  const claims = useRead('claims.list', { tenant, pool, phase, page, limit: PAGE_ROWS });
  const columns: (Column<Claim> | false)[] = [
    { title: 'Claim', cell: ({ id, name }) => <ClaimLink id={id} name={name} /> },
    !self.tenant && { title: 'Tenant', cell: (claim) => claim.tenant },
    {
      title: 'Phase',
      cell: (claim) => (
        <span className="row">
          <Phase phase={claim.phase} />
          <CalendarTags claim={claim} />
        </span>
      ),
    },
    { title: 'Hosts', kind: 'number', cell: held },
    { title: 'Pool', cell: (claim) => claim.pool },
    { title: 'Namespace', cell: ({ target }) => target && targetText(target) },
    { title: 'Lease ends', cell: ({ expiresAt, endedAt }) => expiresAt && !endedAt && <Ago time={expiresAt} /> },
    may('claims.update') && {
      title: 'Actions',
      kind: 'actions',
      cell: (claim) => <ActionButtons small actions={claimActions(claim, may)} />,
    },
  ];
  return (
    <Page
      title="Claims"
      lead="Requests for hosts, each met in full or not at all."
      actions={
        may('claims.create') && (
          <Link className="button primary" href="/claims/new">
            <Plus />
            New claim
          </Link>
        )
      }
    >
      <Queue />
      <Card
        title="All claims"
        tools={
          <>
            <TenantFilter />
            <PoolFilter />
            <ChoiceFilter param="phase" label="Phase" options={ClaimPhase.options} none="All but Released" />
          </>
        }
      >
        <Loaded query={claims}>
          {({ items, next }) => (
            <>
              {items.length === 0 ? (
                <Empty title={(tenant ?? pool ?? phase) ? 'No claim matches' : 'No open claims'} />
              ) : (
                <Table label="Claims" columns={columns} rows={items} keyOf={({ id }) => id} />
              )}
              <Pager next={next} />
            </>
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
