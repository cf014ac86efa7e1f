import type { Actor, DomainEvent, Head, Input, OperationName, Output, SignedHead } from '#contracts';
import type { ClusterRecord, Kind, PrincipalRecord } from './records.js';
import type { State } from './state.js';

/** Who asks: a live principal, or the broker itself. */
export type Requester = Actor & Pick<PrincipalRecord, 'tenantId' | 'clusterId' | 'poolIds'>;

/** Why a replica does not believe the database's clock. Its `now` stands still meanwhile. */
export interface ClockFault {
  reason: string;
  databaseTime: string;
  /** How far that is ahead of the broker's wall clock. */
  skewMs: number;
  /** What the time probably is, by which credentials go on expiring. */
  estimate: string;
}

/** All that a rule knows of the world besides the state. */
export interface Context {
  now: string;
  /** Since when a lease could have been renewed at any moment, as far as this replica knows. */
  servedSince: string;
  principal: Requester;
  clockFault?: ClockFault;
  newId: () => string;
  head: Head;
  /** Absent where there is no key, as in a command that works on the database alone. */
  sign?: (head: Head) => SignedHead;
  /** How much the scheduler does in one turn, if not the usual amount. */
  turnWork?: number;
}

/** Long work stops now and then, so that its driver can let others run. The state is not to be read meanwhile. */
export type Steps<T> = Generator<undefined, T, undefined>;

/**
 * A rule yields events, each of which is applied before it goes on; a refusal rolls them all back.
 * `undefined` lets the writer run other work in the middle of a long decision.
 */
export type Events<R = void> = Generator<DomainEvent | undefined, R, undefined>;

/** A head that an agent says it has seen. If a broker signed it, a ledger that lacks it has been restored. */
export interface SeenHead {
  head: SignedHead;
  /** The cluster that the caller speaks for. A restore can undo a session, so it does not ask for one. */
  clusterOf: (state: State, context: Context) => ClusterRecord;
  /** Throws what the request would be refused with. An unsigned head in such a request counts for nothing. */
  checkRequest: (state: State, context: Context) => void;
}

/** What the ledger must load or check before a rule or a view can run. */
export interface Needs<I> {
  /**
   * The ids of the claims, classes or moves that a request must find even if they have ended and left the state. It is asked
   * before the caller is checked, and for a bare check of the caller with no input at all, so it must not throw.
   */
  loadsEnded?: (input: Partial<I>, state: State, principalName: string) => (string | undefined)[];
  seenHead?: (input: I) => SeenHead | undefined;
}

export const byId = ({ id }: { id?: string }): (string | undefined)[] => [id];

/**
 * What a decision ends with: the id of the thing that the reply shows, or the reply itself. Such a reply is stored for
 * a repeat, so it must be bounded. `remember: false` is for one that `show` gives again, or that is stored elsewhere.
 */
export type Ending<O> = string | { result: O; remember?: boolean };

export interface Rule<I, O> extends Needs<I> {
  /** The kind of thing that the reply shows. The first event names it, which is how a repeat finds it again. */
  about: Kind;
  /** Input fields that the broker makes anew for each attempt, and that a repeat is therefore not compared by. */
  generatedFields?: readonly string[];
  /** A late request is harmless and this one is sent often, so its requestId is not stored if it changed nothing. */
  isSafeWhenLate?: true;
  /** It does no harm at a time that stands still. Every other command is refused during a clock fault. */
  runsDuringClockFault?: true;
  /** It records what is already so, and a tenant's budget must not stop that. */
  isExemptFromBudget?: true;
  decide: (state: State, input: I, context: Context) => Events<Ending<O>>;
  /** The reply, once the scheduler has run. It may still refuse, but is not asked to on a repeat. */
  show: (state: State, id: string, input: I, context: Context) => O;
  /**
   * The reply to a repeat whose reply is not stored, as after a restore from an export. `ids` are the things that the
   * request's events name. If it gives nothing, `show` is asked.
   */
  showFromEvents?: (state: State, ids: string[], input: I, context: Context) => O | undefined;
  confirm?: (state: State, id: string, input: I, context: Context) => void;
}

export interface View<I, O> extends Needs<I> {
  (state: State, input: I, context: Context): O;
}

export const withNeeds = <I, O>(needs: NoInfer<Needs<I>>, view: View<I, O>): View<I, O> => Object.assign(view, needs);

export type RuleFor<N extends OperationName> = Rule<Input<N>, Output<N>>;
export type Rules = { [N in OperationName]?: RuleFor<N> };
export type Views = { [N in OperationName]?: View<Input<N>, Output<N>> };
