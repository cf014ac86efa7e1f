import type { DomainEvent, EventType } from '#contracts';
import type { Change } from '../state/records.js';
import type { State } from '../state/state.js';
import { claimEvolvers } from './claims.js';
import { hostEvolvers } from './hosts.js';
import { moveEvolvers } from './moves.js';
import type { Evolvers } from './stamp.js';
import { tenancyEvolvers } from './tenancy.js';

const evolvers: Evolvers = { ...tenancyEvolvers, ...hostEvolvers, ...claimEvolvers, ...moveEvolvers };

/** The only fold: applies the ledger's next event to the state, in place, and returns what it changed. */
export function evolve<T extends EventType>(state: State, event: DomainEvent<T>, at: string): Change[] {
  const mark = state.mark();
  state.position += 1;
  evolvers[event.type](state, event.data, { position: state.position, at });
  return state.changesSince(mark);
}
