import type { ReactNode } from 'react';
import type { Explanation } from '#contracts';
import { Legend, Meter, type Part, stateLook } from '../ui/marks.js';

export const matchingParts = ({ held, dirty, quarantined, inMaintenance, kept, booked, free }: Explanation): Part[] =>
  [
    { name: 'held', look: stateLook('Bound'), count: held },
    { name: 'kept for another claim', look: stateLook('Releasing'), count: kept },
    { name: 'booked', look: 'is-pending', count: booked },
    { name: 'dirty', look: stateLook('Dirty'), count: dirty },
    { name: 'quarantined', look: stateLook('Quarantined'), count: quarantined },
    { name: 'in maintenance', look: stateLook('Retired'), count: inMaintenance },
    { name: 'free', look: stateLook('Available'), count: free },
  ].filter(({ count }) => count > 0);

/** Where the hosts are that match a claim. */
export function Matching({ explanation }: { explanation: Explanation }): ReactNode {
  const parts = matchingParts(explanation);
  return (
    <>
      <Meter parts={parts} />
      <Legend parts={parts} />
    </>
  );
}
