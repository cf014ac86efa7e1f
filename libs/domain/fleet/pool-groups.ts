import { naturalKey } from '../collections/natural-key.js';
import { compareText } from '../collections/sorted-map.js';
import type { State } from '../model/state.js';
import type { Column } from '../scheduling/match/column.js';
import type { Slots } from '../scheduling/match/slots.js';
import { scheduleOf } from '../scheduling/order/schedule.js';

/** Any tenant may ask about a whole pool, so these views count on the scheduler's arrays, and not on records. */
export const slotsOf = (state: State, poolId: string): Slots => scheduleOf(state).lineOf(poolId).stock.slots;

export interface OrderedGroup {
  key: string;
  group: number;
}

const orders = new WeakMap<Column, OrderedGroup[]>();

/** A column's groups in the natural order of their values. It is sorted again only when the column gains a value. */
export function groupsInOrder(column: Column): readonly OrderedGroup[] {
  let order = orders.get(column);
  if (order?.length === column.values.length) return order;
  order = column.values.map((value, group) => ({ key: naturalKey(value), group }));
  orders.set(
    column,
    order.sort((a, b) => compareText(a.key, b.key)),
  );
  return order;
}

export interface GroupCounts {
  /** By group. One whose hosts have all left has none. */
  hosts: Int32Array;
  free: Int32Array;
  /** The hosts that are in no group. */
  without: number;
}

export function countGroups(slots: Slots, column: Column | undefined): GroupCounts {
  const size = column?.values.length ?? 0;
  const counts = { hosts: new Int32Array(size), free: new Int32Array(size), without: 0 };
  for (let slot = 0; slot < slots.hosts.length; slot++) {
    if (!slots.live.has(slot)) continue;
    const group = column?.groupAt(slot);
    if (group === undefined) counts.without++;
    else {
      counts.hosts[group]!++;
      if (slots.free.has(slot)) counts.free[group]!++;
    }
  }
  return counts;
}
