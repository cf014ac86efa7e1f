import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Capacity } from '#contracts';
import { withParams } from '../data/url.js';
import { counted, number } from '../ui/format.js';
import { Card } from '../ui/layout.js';
import { Legend, Meter, type Part, stateLook, stateParts } from '../ui/marks.js';
import { Empty } from '../ui/states.js';

function partsOf({ states, tenant }: Capacity): Part[] {
  if (!tenant) return stateParts(states ?? {});
  return [
    { name: 'held', look: stateLook('Bound'), count: tenant.held },
    { name: 'can get now', look: stateLook('Available'), count: tenant.obtainable },
  ];
}

function figuresOf({ free, total = 0, inMaintenance, waitingClaims, tenant }: Capacity): string {
  const cap = tenant?.max === undefined ? 'no cap' : `cap of ${number(tenant.max)}`;
  return [
    waitingClaims && `${counted(waitingClaims, 'claim')} waiting`,
    inMaintenance && `${number(inMaintenance)} in maintenance`,
    tenant ? cap : `${number(free)} of ${number(total)} free`,
  ]
    .filter(Boolean)
    .join(' · ');
}

export function CapacityCard({ pools }: { pools: Capacity[] }): ReactNode {
  return (
    <Card title="Capacity" lead="Hosts in each pool">
      {pools.length === 0 && <Empty title="No pools">An admin decides which pools a tenant may draw on.</Empty>}
      <ul className="pools">
        {pools.map((pool) => (
          <li key={pool.pool}>
            <div className="spread">
              <Link href={withParams('/hosts', { pool: pool.pool })}>{pool.pool}</Link>
              <small>{figuresOf(pool)}</small>
            </div>
            <Meter parts={partsOf(pool)} />
            <Legend parts={partsOf(pool)} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
