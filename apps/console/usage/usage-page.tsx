import type { UseQueryResult } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Usage } from '#contracts';
import { useParams } from '../data/url.js';
import { download } from '../ui/download.js';
import { Switch } from '../ui/field.js';
import { PoolFilter, TenantFilter, TextFilter, TimeFilter } from '../ui/filters.js';
import { hours, moment, number, percent } from '../ui/format.js';
import { Card, Page } from '../ui/layout.js';
import { Empty, Loaded } from '../ui/states.js';
import { type Column, Pager, Table } from '../ui/table.js';
import { usageCsv } from './csv.js';
import { RANGES, useRange } from './periods.js';
import { UsageChart } from './usage-chart.js';
import { type UsageReport, useUsage } from './use-usage.js';

const MOST_ROWS = 200;

function DownloadCsv({ query, name }: { query: UseQueryResult<UsageReport>; name: string }): ReactNode {
  const report = query.isPlaceholderData || query.isError ? undefined : query.data;
  const save = (): void =>
    report &&
    download(`${name}-${report.since.slice(0, 10)}-${report.until.slice(0, 10)}.csv`, 'text/csv', usageCsv(report));
  return (
    <button className="button" aria-disabled={!report} onClick={save}>
      <Download />
      Download CSV
    </button>
  );
}

function Totals({ report: { items, hostHours }, label }: { report: UsageReport; label?: string }): ReactNode {
  if (items.length === 0) return <Empty title="Nothing to sum" />;
  const columns: (Column<Usage> | false)[] = [
    { title: 'Tenant', cell: ({ tenant }) => tenant },
    { title: 'Pool', cell: ({ pool }) => pool },
    label !== undefined && {
      title: `Label ${label}`,
      cell: ({ value }) => value ?? <span className="muted">none</span>,
    },
    { title: 'Host-hours', kind: 'number', cell: (row) => hours(row.hostHours) },
    { title: 'Firm', kind: 'number', cell: (row) => hours(row.firmHours) },
    { title: 'Borrowed', kind: 'number', cell: (row) => hours(row.borrowedHours) },
    { title: 'Booked', kind: 'number', cell: (row) => hours(row.bookedHours) },
    { title: 'Releasing', kind: 'number', cell: (row) => hours(row.releasingHours) },
    { title: 'Share', kind: 'number', cell: (row) => percent(row.hostHours, hostHours) },
  ];
  const rows = items.toSorted((a, b) => b.hostHours - a.hostHours).slice(0, MOST_ROWS);
  return (
    <>
      <Table
        label="Totals"
        columns={columns}
        rows={rows}
        keyOf={({ tenantId, pool, value = '!' }) => `${tenantId} ${pool} ${value}`}
      />
      <Pager next={undefined}>
        {hours(hostHours)} host-hours in all
        {items.length > rows.length &&
          `. These are the largest ${MOST_ROWS} of the ${number(items.length)} rows in the CSV.`}
      </Pager>
    </>
  );
}

export function UsagePage(): ReactNode {
  const [params, change] = useParams();
  const { since, until, tenant, pool } = params;
  const label = params.label?.trim() || undefined;
  const range = useRange('30d');
  const period = range && { range, since, until };
  const steps = useUsage(period, { tenant, pool, stepped: true });
  const totals = useUsage(period, { tenant, pool, label, stepped: false });
  return (
    <Page title="Usage" lead="A host counts from its binding until every cluster has let go of it.">
      <div className="card">
        <div className="filters" role="search">
          <Switch
            label="Period"
            value={since ? undefined : range}
            options={RANGES}
            onValue={(chosen) => change({ range: chosen, since: undefined, until: undefined })}
          />
          <TimeFilter param="since" label="From" />
          <TimeFilter param="until" label="Until" />
          <TenantFilter />
          <PoolFilter />
          <TextFilter param="label" label="Totals by label" placeholder="rack" />
        </div>
      </div>
      <Card
        title="Over time"
        lead="Hosts held, on average"
        tools={<DownloadCsv query={steps} name="usage-over-time" />}
      >
        <Loaded query={steps}>{(report) => <UsageChart report={report} />}</Loaded>
      </Card>
      <Card
        title="Totals"
        lead={totals.data && `From ${moment(totals.data.since)} until ${moment(totals.data.until)}`}
        tools={<DownloadCsv query={totals} name="usage" />}
      >
        <Loaded query={totals}>{(report) => <Totals report={report} label={label} />}</Loaded>
      </Card>
    </Page>
  );
}
