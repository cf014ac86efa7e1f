import type { DomainEvent } from '#contracts';
import { later } from '../../model/facts.js';
import type { ClaimRecord } from '../../model/records.js';
import type { Context } from '../../model/rule.js';
import type { State } from '../../model/state.js';
import { ruleOf } from '../filter.js';
import { leaseEnd, warningOf } from '../leases.js';
import { nextToServe, OUT_OF_BUDGET } from '../order/next.js';
import { scheduleOf } from '../order/schedule.js';
import { reserve, starvedBy } from '../reserve/keeping.js';
import { type Budget, COST } from '../work.js';

export type Moment = Pick<Context, 'now' | 'servedSince' | 'newId'>;

/** A claim gets these hosts; or, without any, hosts are kept for it from now on. */
interface Decision {
  claim: ClaimRecord;
  hostIds?: string[];
}

/** Runs the phases that change no record: order, match and reserve. Nothing if every pool is settled. */
export function decideNext(state: State, now: string, budget: Budget): Decision | undefined | typeof OUT_OF_BUDGET {
  const schedule = scheduleOf(state);
  for (let line = schedule.nextUnsettled; line; line = schedule.nextUnsettled) {
    reserve(state, line);
    const queue = nextToServe(state, line, budget);
    if (queue === OUT_OF_BUDGET) return queue;
    if (!queue) {
      schedule.markSettled(line);
      continue;
    }
    const starved = starvedBy(state, line, queue, now, budget);
    if (starved) return starved === OUT_OF_BUDGET ? starved : { claim: starved };
    const { hosts } = line.stock.slots;
    return { claim: queue.first, hostIds: queue.offer!.slots.map((slot) => hosts[slot]!.id) };
  }
  return undefined;
}

function eventOf(state: State, { claim, hostIds }: Decision, { now, newId }: Moment): DomainEvent {
  const pool = state.pools.of(claim.poolId);
  if (!hostIds)
    return { type: 'ClaimKeepingStarted', data: { claimId: claim.id, until: later(now, pool.spec.keepFor) } };
  const expiresAt = claim.phase === 'Pending' ? leaseEnd(pool, ruleOf(claim, 'lease'), now) : undefined;
  return {
    type: 'ClaimBound',
    data: {
      claimId: claim.id,
      bindingId: newId(),
      hostIds,
      cleaning: pool.spec.cleaning,
      provisioning: pool.spec.provisioning || undefined,
      expiresAt,
      warnAt: warningOf(expiresAt, now),
    },
  };
}

/** Serves the waiting claims in their order, until none can be met or the budget ends. */
export function* bindWaiting(state: State, moment: Moment, budget: Budget): Generator<DomainEvent> {
  const { meter } = scheduleOf(state);
  do {
    const decision = decideNext(state, moment.now, budget);
    if (!decision || decision === OUT_OF_BUDGET) return;
    meter.spent += COST.event + (decision.hostIds?.length ?? 0) * COST.changedHost;
    yield eventOf(state, decision, moment);
  } while (budget.allowsStep());
}
