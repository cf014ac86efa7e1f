import type { Capacity, HostState } from '#contracts';
import type { Column } from '../output/table.js';

const inState = (state: HostState): Column<Capacity> => ({
  title: state.toLowerCase(),
  value: ({ states }) => states?.[state] ?? 0,
});

export const capacityColumns = (forTenant: boolean): Column<Capacity>[] => [
  { title: 'pool', value: (one) => one.pool },
  ...(forTenant ? tenantColumns : fleetColumns),
  { title: 'waiting claims', value: (one) => one.waitingClaims },
];

const tenantColumns: Column<Capacity>[] = [
  { title: 'held', value: (one) => one.tenant?.held },
  { title: 'cap', value: (one) => one.tenant?.max },
  { title: 'obtainable', value: (one) => one.tenant?.obtainable },
];

const fleetColumns: Column<Capacity>[] = [
  { title: 'hosts', value: (one) => one.total },
  { title: 'free', value: (one) => one.free },
  ...(['Bound', 'Releasing', 'Dirty', 'Quarantined'] as const).map(inState),
  { title: 'maintenance', value: (one) => one.inMaintenance },
];
