import type { ClaimRecord } from '../../model/records.js';
import type { State } from '../../model/state.js';
import { wholeDemandOf } from '../match/demand.js';
import { mostPossible } from '../match/offers.js';
import type { Line } from './line.js';
import type { Queue } from './queue.js';
import { scheduleOf } from './schedule.js';
import { leastOfUse } from './sleepers.js';

/** It holds nothing and needs its whole count, so what is known of its queue holds for all of it. */
const needsAll = (queue: Queue, claim: ClaimRecord): boolean => claim.request.count === queue.need;

/** If not even all the pool's hosts could meet the queue, it sleeps until the pool gains one that could help. */
export function sleepIfImpossible(state: State, line: Line, queue: Queue): boolean {
  line.unchecked.delete(queue);
  if (queue.place === 'impossible') return true;
  if (queue.possibleAt === line.losses || !needsAll(queue, queue.first)) return false;
  const { slots, impossible } = line.stock;
  const demand = wholeDemandOf(state, queue.first, queue.filter);
  const most = mostPossible(slots, demand, leastOfUse(slots, demand));
  if (most === demand.need) {
    queue.possibleAt = line.losses;
    return false;
  }
  // It must leave its old watch before it is told its new one.
  if (queue.place === 'unmet' || queue.place === 'unfree') line.wake(queue);
  impossible.watch(queue, demand, slots.live, most);
  line.move(queue, 'impossible');
  return true;
}

/** Whether the claim could be met if every matching host were free. The scheduler has mostly found that out already. */
export function poolCouldMeet(state: State, claim: ClaimRecord): boolean {
  const schedule = scheduleOf(state);
  const line = schedule.lineOf(claim.poolId);
  const queue = schedule.queueOf(claim.id);
  const isKnowable = queue !== undefined && needsAll(queue, claim);
  if (isKnowable && queue.possibleAt === line.losses) return true;
  if (isKnowable && queue.place === 'impossible' && !line.stock.impossible.hasNews) return false;
  const demand = wholeDemandOf(state, claim, schedule.filterOf(claim));
  const couldMeet = mostPossible(line.stock.slots, demand, demand.need) === demand.need;
  if (isKnowable && couldMeet) queue.possibleAt = line.losses;
  return couldMeet;
}
