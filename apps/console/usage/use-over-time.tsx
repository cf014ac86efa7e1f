import type { ReactNode } from 'react';
import { useParams } from '../data/url.js';
import { Switch } from '../ui/field.js';
import { Card } from '../ui/layout.js';
import { Loaded } from '../ui/states.js';
import { RANGES, useRange } from './periods.js';
import { UsageChart } from './usage-chart.js';
import { useUsage } from './use-usage.js';

export function UseOverTime(): ReactNode {
  const [{ page }, change] = useParams();
  const range = useRange('7d');
  const query = useUsage(range && { range }, { stepped: true });
  return (
    <Card
      title="Use over time"
      lead="Hosts held, on average"
      tools={
        <Switch label="Period" value={range} options={RANGES} onValue={(chosen) => change({ range: chosen, page })} />
      }
    >
      <Loaded query={query}>{(report) => <UsageChart report={report} />}</Loaded>
    </Card>
  );
}
