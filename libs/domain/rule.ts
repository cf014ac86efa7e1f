import type { Actor, DomainEvent, Head, Input, OperationName, Output } from '#contracts';
import type { Kind, PrincipalRecord } from './state/records.js';
import type { State } from './state/state.js';

/** Who asks: a live principal, or the broker itself. */
export type Asker = Actor & Pick<PrincipalRecord, 'tenantId' | 'clusterId' | 'poolIds'>;

/** All that a rule knows of the world besides the state. */
export interface Context {
  now: string;
  principal: Asker;
  newId: () => string;
  head: Head;
}

/**
 * A rule yields events, each of which is applied before it goes on; a refusal undoes them all.
 * `undefined` lets the writer breathe in a long decision.
 */
export type Events<R = void> = Generator<DomainEvent | undefined, R, undefined>;

export interface Rule<I, O> {
  /** The kind of thing that the reply shows. The first event names it, which is how a repeat finds it again. */
  about: Kind;
  /** Ends with the id of that thing, or with the reply itself. */
  decide: (state: State, input: I, context: Context) => Events<string | { result: O }>;
  /** The reply, once the scheduler has run. It may still refuse, but is not asked to on a repeat. */
  show: (state: State, id: string, input: I, context: Context) => O;
  confirm?: (state: State, id: string, input: I) => void;
}

export type View<I, O> = (state: State, input: I, context: Context) => O;

export type RuleFor<N extends OperationName> = Rule<Input<N>, Output<N>>;
export type Rules = { [N in OperationName]?: RuleFor<N> };
export type Views = { [N in OperationName]?: View<Input<N>, Output<N>> };
