import type { ReactNode } from 'react';
import type { Capacity, FleetStatus } from '#contracts';
import { attentionTotal, kindsIn } from '../attention/kinds.js';
import { useSession } from '../session/session.js';
import { counted, number, percent } from '../ui/format.js';
import { Tile } from '../ui/layout.js';

export function Summary({ status }: { status: FleetStatus }): ReactNode {
  const { tenant } = useSession().self;
  const { pools } = status;
  const sum = (part: (pool: Capacity) => number | undefined): number =>
    pools.reduce((total, pool) => total + (part(pool) ?? 0), 0);
  const total = sum((pool) => pool.total);
  const bound = sum((pool) => pool.states?.Bound);
  const waiting = sum((pool) => pool.waitingClaims);
  const inPools = `in ${counted(pools.length, 'pool')}`;
  const [urgent] = kindsIn(status);
  return (
    <div className="tiles">
      {tenant ? (
        <>
          <Tile
            label="Hosts held"
            value={number(sum((pool) => pool.tenant?.held))}
            note={`by ${tenant}`}
            href="/hosts"
          />
          <Tile
            label="Can get now"
            value={number(sum((pool) => pool.tenant?.obtainable))}
            note={inPools}
            href="/claims/new"
          />
        </>
      ) : (
        <>
          <Tile label="Hosts" value={number(total)} note={inPools} href="/hosts" />
          <Tile
            label="Bound"
            value={number(bound)}
            note={`${percent(bound, total)} of the fleet`}
            href="/hosts?state=Bound"
          />
          <Tile
            label="Free"
            value={number(sum((pool) => pool.free))}
            note="ready to be claimed"
            href="/hosts?state=Available&maintenance=no"
          />
        </>
      )}
      <Tile
        label="Waiting claims"
        value={number(waiting)}
        note={waiting > 0 ? 'see why each waits' : 'the queue is empty'}
        href="/claims"
      />
      <Tile
        label="Needs attention"
        value={number(attentionTotal(status))}
        note={urgent ? `first: ${urgent.title.toLowerCase()}` : 'all is well'}
        href="/attention"
      />
    </div>
  );
}
