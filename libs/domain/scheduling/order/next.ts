import type { State } from '../../model/state.js';
import { demandOf } from '../match/demand.js';
import { bestOffer } from '../match/offers.js';
import { compareAge, roomOf, shareOf } from '../shares.js';
import { type Budget, COST } from '../work.js';
import type { Lane, Line } from './line.js';
import { sleepIfImpossible } from './possible.js';
import { needingAtMost, type Queue } from './queue.js';
import { leastOfUse } from './sleepers.js';

/** The budget ended first. All that was found out is kept, and the next call goes on from there. */
export const OUT_OF_BUDGET = Symbol('out of budget');

/** Either gives the queue an offer that meets it, or puts it to sleep until something could help. */
function examine(state: State, line: Line, queue: Queue): void {
  const { first, need } = queue;
  const { slots, unmet, available } = line.stock;
  const isKeeper = state.pools.of(line.poolId).keeping?.claimId === first.id;
  line.meter.spent += COST.queue;
  // A search of every group costs the most, so it is spared where it cannot succeed.
  if (queue.filter.togetherLabel !== undefined && sleepIfImpossible(state, line, queue)) return;
  const lack = need > roomOf(state, first.tenantId, line.poolId) ? 'capped' : need > slots.freeCount && 'short';
  if (lack) return void (sleepIfImpossible(state, line, queue) || line.move(queue, lack));
  const demand = demandOf(state, first, queue.filter);
  const offer = bestOffer(slots, demand, isKeeper ? slots.free : available, leastOfUse(slots, demand));
  if (offer.length === need) return void (queue.offer = { version: line.version, slots: offer });
  if (sleepIfImpossible(state, line, queue)) return;
  if (!isKeeper) unmet.watch(queue, demand, available, offer.length);
  line.move(queue, isKeeper ? 'keeper' : 'unmet');
}

/** Wakes what the changes since the last call may have helped. False if the budget ended first. */
function wakeHelped(state: State, line: Line, budget: Budget): boolean {
  const { slots, unmet, impossible, available } = line.stock;
  if (impossible.hasNews && !impossible.wakeHelped(slots.live, budget, line.wake)) return false;
  if (unmet.hasNews && !unmet.wakeHelped(available, budget, line.wake)) return false;
  for (const { tenantId, capped, short } of line.lanes) {
    if (capped.size + short.size === 0) continue;
    const room = roomOf(state, tenantId, line.poolId);
    for (const queue of [...needingAtMost(capped, room), ...needingAtMost(short, slots.freeCount)]) line.wake(queue);
  }
  return true;
}

const priorityOf = (queue: Queue | undefined): number => queue?.first.request.priority ?? 0;

/**
 * The first awake queue of the tenant that may come first. A tenant's turn depends on the age of its first claim that
 * can be met, and with several priorities that claim may be older than those before it: they are then looked at first.
 */
function mostUrgent(state: State, line: Line): Queue | undefined {
  let best: { queue: Queue; share: number; isOpen: boolean } | undefined;
  const isOpen = ({ awake }: Lane, queue: Queue): boolean =>
    queue.offer?.version !== line.version && priorityOf(queue) !== priorityOf(awake.maxKey());
  line.meter.spent += line.lanes.size * 4 * COST.record;
  for (const lane of line.lanes) {
    const queue = lane.awake.minKey();
    if (!queue || roomOf(state, lane.tenantId, line.poolId) < 1) continue;
    const next = { queue, share: shareOf(state, queue.first), isOpen: isOpen(lane, queue) };
    const order =
      best &&
      (next.share - best.share ||
        Number(best.isOpen) - Number(next.isOpen) ||
        compareAge(queue.first, best.queue.first));
    if (order === undefined || order < 0) best = next;
  }
  return best?.queue;
}

/** The queue whose first claim is served next, with its offer; nothing if no claim can be met. */
export function nextToServe(state: State, line: Line, budget: Budget): Queue | undefined | typeof OUT_OF_BUDGET {
  if (!wakeHelped(state, line, budget)) return OUT_OF_BUDGET;
  // With no free host, or no room, queues stay awake: putting thousands to sleep for each host would cost more.
  for (let queue; line.stock.slots.freeCount > 0 && (queue = mostUrgent(state, line));) {
    if (queue.offer?.version === line.version) return queue;
    if (!budget.allowsStep()) return OUT_OF_BUDGET;
    examine(state, line, queue);
  }
  // Found out here, within the budget, so that a list of claims need not.
  for (const queue of line.unchecked) {
    if (!budget.allowsStep()) return OUT_OF_BUDGET;
    line.meter.spent += COST.queue;
    sleepIfImpossible(state, line, queue);
  }
  return undefined;
}
