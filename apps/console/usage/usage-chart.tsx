import { ChartColumn } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNames } from '../data/read.js';
import { useSession } from '../session/session.js';
import { type Bar, Chart } from '../ui/chart.js';
import { DAY_MS, HOUR_MS, moment } from '../ui/format.js';
import { Legend } from '../ui/marks.js';
import { type Counts, splitter, sumCounts } from '../ui/series.js';
import { Empty } from '../ui/states.js';
import type { UsageReport } from './use-usage.js';

const days = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric', timeZone: 'UTC' });

/** The average number of hosts held in each step: by tenant, or for a tenant by pool. */
export function UsageChart({ report: { items, since, until, stepMs } }: { report: UsageReport }): ReactNode {
  const by = useSession().self.tenant ? 'pool' : 'tenant';
  const known = useNames(`${by}s.list`);
  if (items.length === 0) return <Empty title="No host was held in this period" icon={ChartColumn} />;

  const [first, end] = [Date.parse(since), Date.parse(until)];
  const buckets = Array.from({ length: Math.ceil((end - first) / stepMs) }, (): Counts[] => []);
  for (const row of items) {
    const start = Date.parse(row.start ?? since);
    const hours = Math.min(stepMs, end - start) / HOUR_MS;
    buckets[Math.round((start - first) / stepMs)]?.push({ [row[by]]: row.hostHours / hours });
  }
  const totals = sumCounts(buckets.flat());
  const split = splitter(totals, known);
  const bars = buckets.map((rows, index): Bar => {
    const start = first + index * stepMs;
    const tick = end - first > 3 * DAY_MS ? days.format(start) : moment(start).slice(11, 16);
    return { tick, title: `From ${moment(start)}`, parts: split(sumCounts(rows)) };
  });
  return (
    <>
      <Chart label={`Hosts held over time, by ${by}`} bars={bars} unit="hosts held on average" />
      <Legend parts={split(totals).map(({ name, look }) => ({ name, look }))} />
    </>
  );
}
