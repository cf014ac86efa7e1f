import type { HardwareCounts, LabelCounts } from '#contracts';
import { naturalKey } from '../collections/natural-key.js';
import { compareText } from '../collections/sorted-map.js';
import { isFree } from '../model/facts.js';
import { lookUp } from '../model/lookup.js';
import { inOrder, pageOf } from '../model/paging.js';
import type { HostRecord } from '../model/records.js';
import type { Views } from '../model/rule.js';
import type { State } from '../model/state.js';
import { isIn } from '../scheduling/match/slots.js';
import { seesPool } from '../tenancy/pools/views.js';

const MOST_VALUES = 50;
const MOST_KINDS = 100;

function labelCounts(state: State, poolId: string, label: string): LabelCounts | undefined {
  const values: LabelCounts['values'] = [];
  for (const [value, ids] of state.hostIndexes.labels.get(label)?.entries() ?? []) {
    const hosts = Array.from(ids, (id) => state.hosts.of(id)).filter((host) => isIn(poolId, host));
    if (hosts.length > 0) values.push({ value, hosts: hosts.length, free: hosts.filter(isFree).length });
  }
  if (values.length === 0) return undefined;
  const commonest = values.sort((a, b) => b.hosts - a.hosts || compareText(a.value, b.value)).slice(0, MOST_VALUES);
  const sorted = inOrder(commonest, ({ value }) => naturalKey(value), {}).map(([, counts]) => counts);
  return { label, valueCount: values.length, values: sorted };
}

/** Only what a claim can ask for, so no serial number. The commonest kind comes first. */
function hardwareCounts(hosts: readonly HostRecord[]): HardwareCounts[] {
  const kinds = new Map<string, HardwareCounts>();
  for (const host of hosts) {
    const { arch, cpus, memoryMiB, diskGiB, gpus } = host.spec.hardware ?? {};
    const key = `${gpus} ${memoryMiB} ${cpus} ${diskGiB} ${arch}`;
    let kind = kinds.get(key);
    if (!kind) kinds.set(key, (kind = { hardware: { arch, cpus, memoryMiB, diskGiB, gpus }, hosts: 0, free: 0 }));
    kind.hosts++;
    if (isFree(host)) kind.free++;
  }
  return [...kinds].sort(([x, a], [y, b]) => b.hosts - a.hosts || compareText(x, y)).map(([, kind]) => kind);
}

export const inventoryViews = {
  'pools.inventory'(state, input, context) {
    const pool = lookUp(state.pools, 'pool', input, ({ id }) => seesPool(state, context, id));
    const hosts = [...state.hosts.all()].filter((host) => isIn(pool.id, host));
    const hardware = hardwareCounts(hosts);
    const labels = inOrder(state.hostIndexes.labels.keys(), (label) => label, input);
    return {
      pool: pool.name,
      hosts: hosts.length,
      hardware: hardware.slice(0, MOST_KINDS),
      hardwareCount: hardware.length,
      ...pageOf(labels, input, (label) => labelCounts(state, pool.id, label)),
    };
  },
} satisfies Views;
