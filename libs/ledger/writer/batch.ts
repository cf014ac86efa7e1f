import { conflict, type Head, HostledgerError } from '#contracts';
import {
  type Applied,
  applySettling,
  AWAIT_CONFIRMATION_RULE,
  endedToLoad,
  type ClockFault,
  CONFIRM_RULE,
  type Context,
  execute,
  HOLD_RULE,
  isSettled,
  POSTPONE_RULE,
  repeat,
  rules,
  type Savepoint,
  type Steps,
  subjectOfRequest,
  takesCommands,
  takesCommandsOf,
} from '#domain';
import type { Statement } from '../database/statement.js';
import { Appender } from './appender.js';
import { type Command, contextOf, type Outcome, queueKeyOf, SYSTEM } from './jobs.js';
import { TURN_MS } from './fair-queue.js';
import { checkOptimisticAppend, type AssumedNew, MOST_AGE_MS } from './optimistic-append.js';
import type { Replica } from '../replica/replica.js';
import {
  eventsOfRequest,
  findRequests,
  insertOutcomes,
  insertQuietRequests,
  type KnownRequest,
  requestKey,
} from './requests.js';
import type { Session } from '../database/session.js';

interface Accepted {
  command: Command;
  result: unknown;
  repeated: boolean;
  outcome?: Outcome<unknown>;
}

export type Answer = Accepted | { command: Command; error: unknown };

const stoppedBy = ({ reason }: ClockFault): HostledgerError =>
  new HostledgerError(
    'Unavailable',
    `${reason}, so nothing is changed until it is right. If it is right, an admin must run: hostledger ledger accept-clock --reason REASON`,
  );

/** One transaction's worth of commands. */
export class Batch {
  readonly answers: Answer[] = [];
  readonly begun = performance.now();
  appender: Appender;
  /** It is decided before the lock is taken, which saves a round trip. */
  isOptimistic = false;
  /** Its time is up, or a command must wait for work that is left over. */
  isFull = false;
  /** What it builds on, once it has begun. */
  #base: { head: Head; now: string; savepoint: Savepoint } | undefined;
  readonly #earlierNow: string;
  /** Only its own work counts. Otherwise a flood that fills the event loop would also shrink the batches. */
  #msLeft = TURN_MS;
  #isOpen = false;
  #encoded: Statement[] | undefined;
  readonly #known = new Map<string, KnownRequest>();
  readonly #quiet: KnownRequest[] = [];
  readonly #withOutcome: KnownRequest[] = [];
  /** What the events of a request name, for a repeat that needs more than the first. */
  readonly #subjects = new Map<KnownRequest, string[]>();
  readonly #withEvent = new Set<Command>();

  constructor(
    private readonly replica: Replica,
    public commands: Command[],
    private readonly most = commands.length,
  ) {
    this.appender = new Appender(replica.head, replica.now);
    this.#earlierNow = replica.now;
  }

  get room(): number {
    return this.most - this.commands.length;
  }

  get hasRoom(): boolean {
    return !this.isFull && this.room > 0;
  }

  /** It has waited so long that Postgres would likely refuse its time, and then many batches would take the lock first. */
  get isTooOld(): boolean {
    return performance.now() - this.begun > MOST_AGE_MS * (3 / 4);
  }

  /** Whether another batch can be decided on top of it, now that it has been sent. */
  get mayBeFollowed(): boolean {
    return this.isOptimistic && !this.isFull && this.appender.isChained;
  }

  /** Begins without the lock, after `head`, unless that is likely to fail. */
  beginOptimistically(head: Head = this.replica.head): boolean {
    this.isOptimistic = this.replica.beginOptimistically();
    if (this.isOptimistic) this.#begin(head);
    return this.isOptimistic;
  }

  /** Begins a transaction, takes the lock, catches up, and finds out which commands are repeats. */
  async lock(session: Session): Promise<void> {
    const { replica } = this;
    const [known = []] = await replica.lock(session, findRequests(this.commands));
    if (known.length > 0) replica.backOff();
    for (const request of known as KnownRequest[])
      this.#known.set(requestKey(request.actor_name, request.request_id), request);
    this.#begin(replica.head);
    await this.#loadRepeats(session);
  }

  #begin(head: Head): void {
    const { now, state } = this.replica;
    this.#base = { head, now, savepoint: state.savepoint() };
    this.appender = new Appender(head, now);
  }

  /** Reads the events of each repeated request whose reply must be made from them. */
  async #loadRepeats(session: Session): Promise<void> {
    if (this.#known.size === 0) return;
    for (const command of this.commands) {
      const known = this.#earlier(command);
      if (!known?.position || known.outcome || this.#subjects.has(known)) continue;
      if (!rules[command.name].showFromEvents || !isRepeat(command, known)) continue;
      const events = await eventsOfRequest(session, known.position);
      this.#subjects.set(known, [...new Set(events.flatMap(({ data }) => subjectOfRequest(command.name, data) ?? []))]);
    }
  }

  endedToLoad(commands: readonly Command[]): string[] {
    const { state } = this.replica;
    return commands.flatMap((command) => {
      const known = this.#earlier(command);
      if (!known) return endedToLoad(state, command.name, command.input, command.caller.principal);
      if (!isRepeat(command, known)) return [];
      return this.#subjectsOf(command, known).filter((id) => !state.find(id));
    });
  }

  /** Decides some of its commands, as far as its time allows. It can be called again while it `hasRoom`. */
  *decide(commands: readonly Command[]): Steps<void> {
    const context = contextOf(this.replica, { caller: SYSTEM, name: HOLD_RULE });
    if (!this.#isOpen) yield* this.#open(context);
    yield* this.#runInTime(commands, context);
    this.isFull = this.#msLeft <= 0 || this.answers.length < this.commands.length;
  }

  /** Gives up the commands that it did not come to. */
  takeUndecided(): Command[] {
    if (this.answers.length === this.commands.length) return [];
    const decided = new Set(this.answers.map(({ command }) => command));
    const others = this.commands.filter((command) => !decided.has(command));
    this.commands = [...decided];
    return others;
  }

  /** Makes its statements now, if it can take no more commands, so that Postgres gets them as soon as it is free. */
  encodeAhead(session: Session): void {
    if (!this.hasRoom && this.appender.isChained) this.#encoded = [...this.#statements(session)];
  }

  statements(session: Session): Iterable<Statement> {
    return this.#encoded ?? this.#statements(session);
  }

  *#statements(session: Session): Generator<Statement> {
    const { restarts, suspectedRestore, identity } = this.replica;
    const { head, now } = this.#base!;
    if (this.isOptimistic) yield* checkOptimisticAppend(session, head, now, this.#assumedNew());
    yield* restarts.statements();
    yield* insertQuietRequests(this.#quiet);
    yield* insertOutcomes(this.#withOutcome);
    for (const answer of this.answers) {
      if ('result' in answer && answer.command.alongside) yield* answer.command.alongside(answer.result);
    }
    if (!this.appender.isEmpty || suspectedRestore) yield* this.appender.statements(identity);
  }

  /** Ask only once the batch has been sent, since a reply has the position of the batch's last event. */
  outcomeOf(answer: Accepted): Outcome<unknown> {
    const { result, repeated } = answer;
    return (answer.outcome ??= { result, position: this.appender.lastPosition, repeated });
  }

  /** Postgres has committed it. What `next` has changed on top of it can still be rolled back. */
  committed(next: Batch | undefined): void {
    const { replica, appender } = this;
    replica.suspectedRestore = undefined;
    replica.restarts.restart = undefined;
    replica.clockCheck.step = undefined;
    replica.advance(appender.head, appender.entries, appender.recent, next && next.#base!.savepoint);
  }

  rollback(): void {
    if (this.#base) this.replica.state.rollback(this.#base.savepoint);
    // The estimated time may be why the batch failed, so it is taken back.
    if (this.isOptimistic) this.replica.now = this.#earlierNow;
  }

  /** What the broker must record or do before any command. */
  *#open(context: Context): Steps<void> {
    const { replica, appender } = this;
    this.#isOpen = true;
    if (replica.suspectedRestore)
      appender.add((yield* execute(replica.state, HOLD_RULE, replica.suspectedRestore, context)).applied);
    const { step } = replica.clockCheck;
    if (step) appender.add((yield* execute(replica.state, POSTPONE_RULE, step, context)).applied);
    const restart = replica.restarts.unexplained(replica.head);
    if (restart) appender.add((yield* execute(replica.state, AWAIT_CONFIRMATION_RULE, restart, context)).applied);
    const head = replica.restarts.confirmation(replica.state);
    if (head) appender.add((yield* execute(replica.state, CONFIRM_RULE, { head }, context)).applied);
    yield* this.#settle(context);
  }

  *#runInTime(commands: readonly Command[], context: Context): Steps<void> {
    const { replica } = this;
    const passedOver = new Set<string>();
    for (const command of commands) {
      const resumed = performance.now();
      let begun = resumed;
      const key = queueKeyOf(replica, command);
      if (!isSettled(replica.state, context.now)) {
        // A refusal leaves a little to look at again. What takes longer goes on in the next turn.
        if (!takesCommands(replica.state, context.now)) yield* this.#settle(context);
        if (!takesCommands(replica.state, context.now)) return;
        if (!takesCommandsOf(replica.state, context.now, key)) passedOver.add(key);
        begun = performance.now();
      }
      try {
        if (!passedOver.has(key)) this.answers.push(yield* this.#run(command));
      } catch (error) {
        this.answers.push({ command, error });
      }
      const ended = performance.now();
      command.tookMs = ended - begun;
      this.#msLeft -= ended - resumed;
      if (this.#msLeft <= 0) return;
      yield;
    }
  }

  /** The requests that were decided as if they were new. */
  #assumedNew(): AssumedNew[] {
    const requests: AssumedNew[] = [];
    for (const { command } of this.answers) {
      const { caller, request } = command;
      if (request)
        requests.push({ actorName: caller.principal, requestId: request.id, hasEvent: this.#withEvent.has(command) });
    }
    return requests;
  }

  *#settle(context: Context): Steps<void> {
    const settled: Applied[] = [];
    yield* applySettling(this.replica.state, context, settled);
    this.appender.add(settled);
  }

  #earlier({ request }: Command): KnownRequest | undefined {
    return request && this.#known.get(request.key);
  }

  #subjectsOf({ name }: Command, known: KnownRequest): string[] {
    const first = known.data ? subjectOfRequest(name, known.data) : known.subject_id;
    return this.#subjects.get(known) ?? (first ? [first] : []);
  }

  *#run(command: Command): Steps<Answer> {
    const { name, input, request, caller } = command;
    const { state } = this.replica;
    const context = contextOf(this.replica, command);
    const known = this.#earlier(command);
    if (known) {
      if (!isRepeat(command, known))
        throw conflict('this requestId came with another request before; use a new one', { field: 'requestId' });
      const result = known.outcome ?? repeat(state, name, input, this.#subjectsOf(command, known), context);
      return { command, result, repeated: true };
    }
    if (context.clockFault && !rules[name].runsDuringClockFault) throw stoppedBy(context.clockFault);
    const { result, applied, subjectId, remember } = yield* execute(state, name, input, context);
    this.appender.add(applied, context.principal, request);
    if (request) {
      const hasEvent = applied[0]?.asked;
      const done = {
        actor_name: caller.principal,
        request_id: request.id,
        request_hash: request.hash,
        subject_id: subjectId,
        outcome: remember ? result : undefined,
        quiet_at: hasEvent ? undefined : context.now,
      };
      this.#known.set(request.key, done);
      const isQuiet = !hasEvent && !rules[name].isSafeWhenLate;
      if (hasEvent) this.#withEvent.add(command);
      if (isQuiet) this.#quiet.push(done);
      if (remember && (hasEvent || isQuiet)) this.#withOutcome.push(done);
    }
    return { command, result, repeated: false };
  }
}

const isRepeat = ({ request }: Command, known: KnownRequest): boolean => known.request_hash === request?.hash;
