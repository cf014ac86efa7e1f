import type { Host, HostGroup } from '#contracts';
import { type Part, stateLook, stateParts } from '../ui/marks.js';
import { splitter, sumCounts } from '../ui/series.js';

/** One way to colour the map. */
export interface ColorScheme {
  legend: Part[];
  partsOf: (group: HostGroup) => Part[];
  lookOf: (host: Host) => string;
}

export const byState = (groups: HostGroup[]): ColorScheme => ({
  legend: stateParts(sumCounts(groups.map(({ states }) => states))),
  partsOf: ({ states }) => stateParts(states),
  lookOf: ({ state }) => stateLook(state),
});

const NOT_HELD = 'is-pending';

export function byTenant(groups: HostGroup[], known: string[]): ColorScheme {
  const totals = sumCounts(groups.map(({ tenants }) => tenants));
  const split = splitter(totals, known);
  const partsOf = ({ total, tenants }: Pick<HostGroup, 'total' | 'tenants'>): Part[] => {
    const held = split(tenants);
    const count = held.reduce((rest, part) => rest - part.count, total);
    return count > 0 ? [...held, { name: 'Not held', look: NOT_HELD, count }] : held;
  };
  return {
    legend: partsOf({ total: groups.reduce((sum, { total }) => sum + total, 0), tenants: totals }),
    partsOf,
    lookOf: ({ claim }) => (claim && split({ [claim.tenant]: 1 })[0]?.look) ?? NOT_HELD,
  };
}
