import type { Actor, DomainEvent, Head, Input, OperationName, Output } from '#contracts';
import type { Kind, PrincipalRecord } from './records.js';
import type { State } from './state.js';

/** Who asks: a live principal, or the broker itself. */
export type Requester = Actor & Pick<PrincipalRecord, 'tenantId' | 'clusterId' | 'poolIds'>;

/** All that a rule knows of the world besides the state. */
export interface Context {
  now: string;
  principal: Requester;
  newId: () => string;
  head: Head;
}

/** Long work stops now and then, so that its driver can let others run. The state is not to be read meanwhile. */
export type Steps<T> = Generator<undefined, T, undefined>;

/**
 * A rule yields events, each of which is applied before it goes on; a refusal undoes them all.
 * `undefined` lets the writer run other work in the middle of a long decision.
 */
export type Events<R = void> = Generator<DomainEvent | undefined, R, undefined>;

/**
 * The ids of the claims that a request must find even if they are Released, and so have left the state. It is asked
 * before the caller is checked, and for a bare check of the caller with no input at all, so it must not throw.
 */
export type Recalls<I> = (input: Partial<I>, state: State, principalName: string) => (string | undefined)[];

export const recallsId = ({ id }: { id?: string }): (string | undefined)[] => [id];

/** What a decision ends with: the id of the thing that the reply shows, or the reply itself. */
export type Ending<O> = string | { result: O };

export interface Rule<I, O> {
  /** The kind of thing that the reply shows. The first event names it, which is how a repeat finds it again. */
  about: Kind;
  recalls?: Recalls<I>;
  decide: (state: State, input: I, context: Context) => Events<Ending<O>>;
  /** The reply, once the scheduler has run. It may still refuse, but is not asked to on a repeat. */
  show: (state: State, id: string, input: I, context: Context) => O;
  confirm?: (state: State, id: string, input: I) => void;
}

export interface View<I, O> {
  (state: State, input: I, context: Context): O;
  recalls?: Recalls<I>;
}

/** A view that finds the claim of its `id` also when that is Released. */
export const recallingId = <I extends { id?: string }, O>(view: View<I, O>): View<I, O> =>
  Object.assign(view, { recalls: recallsId });

export type RuleFor<N extends OperationName> = Rule<Input<N>, Output<N>>;
export type Rules = { [N in OperationName]?: RuleFor<N> };
export type Views = { [N in OperationName]?: View<Input<N>, Output<N>> };
