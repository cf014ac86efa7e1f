import type { DomainEvent } from '#contracts';
import { settleForeign } from '../foreign/blocks.js';
import { later } from '../model/facts.js';
import { DEFAULT_POOL, poolSpec } from '../model/pools.js';
import type { ClaimRecord } from '../model/records.js';
import type { Context } from '../model/rule.js';
import type { State } from '../model/state.js';
import { agendaOf } from './agenda.js';
import { ruleOf } from './filter.js';
import { finish } from './finish.js';
import { keptFrom, starvedBy } from './keeping.js';
import { leaseEnd, warningOf } from './leases.js';
import { pick } from './pick.js';
import { queuesOf, type Queue } from './queues.js';
import { compareTurns, compareWithinTenant, roomOf } from './shares.js';

type Moment = Pick<Context, 'now' | 'servedSince' | 'newId'>;

function bind(state: State, claim: ClaimRecord, hostIds: string[], { now, newId }: Moment): DomainEvent {
  const pool = state.pools.of(claim.poolId);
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

interface Turn {
  queue: Queue;
  claim: ClaimRecord;
}

/** Each tenant puts up its first claim, and the tenant furthest below its share wins. Drops hopeless queues. */
function nextTurn(state: State, queues: Set<Queue>): Turn | undefined {
  const firsts = new Map<string, Turn>();
  let poolId: string | undefined;
  for (const queue of queues) {
    const claim = queue.claims.minKey();
    if (!claim || queue.candidates.free < queue.need || roomOf(state, queue.tenantId, queue.poolId) < queue.need) {
      queues.delete(queue);
    } else if ((poolId ??= queue.poolId) === queue.poolId) {
      const first = firsts.get(queue.tenantId);
      if (!first || compareWithinTenant(claim, first.claim) < 0) firsts.set(queue.tenantId, { queue, claim });
    }
  }
  let best: Turn | undefined;
  for (const turn of firsts.values()) if (!best || compareTurns(state, turn.claim, best.claim) < 0) best = turn;
  return best;
}

function* bindWaiting(state: State, moment: Moment): Generator<DomainEvent> {
  const queues = queuesOf(state).takeMarked();
  for (let turn = nextTurn(state, queues); turn; turn = nextTurn(state, queues)) {
    const { queue, claim } = turn;
    const kept = keptFrom(state, claim);
    const hostIds = pick(state, claim, queue.candidates, kept);
    if (hostIds.length < queue.need) {
      queues.delete(queue);
      if (kept.size > 0) queuesOf(state).park(queue);
      continue;
    }
    const starved = starvedBy(state, claim, hostIds, moment.now);
    if (starved) {
      const until = later(moment.now, state.pools.of(starved.poolId).spec.keepFor);
      yield { type: 'ClaimKeepingStarted', data: { claimId: starved.id, until } };
    } else {
      yield bind(state, claim, hostIds, moment);
    }
    if (queuesOf(state).hasMarked) for (const marked of queuesOf(state).takeMarked()) queues.add(marked);
  }
}

/** When `settle` will next have something to do without any command: a time, `now`, or never. */
export function nextSettling(state: State): string | 'now' | undefined {
  if (!state.pools.withKey(DEFAULT_POOL) || agendaOf(state).finishing.size > 0) return 'now';
  return state.status.hold ? undefined : agendaOf(state).firstTimer?.at;
}

/**
 * What the broker does by itself: ends what is due, frees what has been let go, and binds what can be met.
 * Each event must be applied before the next is asked for.
 */
export function* settle(state: State, moment: Moment): Generator<DomainEvent> {
  if (!state.pools.withKey(DEFAULT_POOL)) {
    yield { type: 'PoolApplied', data: { poolId: moment.newId(), spec: poolSpec({ name: DEFAULT_POOL }) } };
  }
  const agenda = agendaOf(state);
  // A ledger on hold may have lost a renewal, so it ends no lease either.
  const onHold = state.status.hold !== undefined;
  for (let timer = agenda.firstTimer; !onHold && timer && timer.at <= moment.now; timer = agenda.firstTimer)
    yield typeof timer.event === 'function' ? timer.event(state, moment) : timer.event;
  for (const id of agenda.finishing) yield finish(state, state.claims.of(id));
  yield* settleForeign(state, moment);
  if (!onHold && queuesOf(state).hasMarked) yield* bindWaiting(state, moment);
}
