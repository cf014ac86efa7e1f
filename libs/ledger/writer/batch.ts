import { conflict } from '#contracts';
import {
  type Applied,
  applySettling,
  claimsToLoad,
  execute,
  HOLD_RULE,
  repeat,
  rules,
  type Steps,
  subjectOfRequest,
} from '#domain';
import type { Statement } from '../database/statement.js';
import { Appender } from './appender.js';
import { type Command, contextOf, SYSTEM } from './jobs.js';
import { TURN_MS } from './fair-queue.js';
import { checkOptimisticAppend, type AssumedNew } from './optimistic-append.js';
import type { Replica } from '../replica/replica.js';
import { findRequests, insertQuietRequests, type KnownRequest, requestKey } from './requests.js';
import type { Session } from '../database/session.js';

export type Answer = { command: Command; result: unknown; repeated: boolean } | { command: Command; error: unknown };

/** One transaction's worth of commands. */
class Batch {
  readonly answers: Answer[] = [];
  readonly appender: Appender;
  readonly #known = new Map<string, KnownRequest>();
  readonly #quiet: KnownRequest[] = [];
  readonly #withEvent = new Set<Command>();

  constructor(
    private readonly replica: Replica,
    private readonly commands: readonly Command[],
    known: KnownRequest[],
  ) {
    this.appender = new Appender(replica.head, replica.now);
    for (const request of known) this.#known.set(requestKey(request.actor_name, request.request_id), request);
  }

  claimsToLoad(): string[] {
    const { state } = this.replica;
    return this.commands.flatMap((command) => {
      const known = this.#earlier(command);
      if (!known) return claimsToLoad(state, command.name, command.input, command.caller.principal);
      const id = rules[command.name].about === 'claim' ? subjectOf(command, known) : undefined;
      return id !== undefined && !state.claims.get(id) ? id : [];
    });
  }

  *decide(): Steps<void> {
    const { replica, appender } = this;
    const context = contextOf(replica, { caller: SYSTEM, name: HOLD_RULE });
    if (replica.suspectedRestore)
      appender.add((yield* execute(replica.state, HOLD_RULE, replica.suspectedRestore, context)).applied);
    const settled: Applied[] = [];
    yield* applySettling(replica.state, context, settled);
    appender.add(settled);
    const until = performance.now() + TURN_MS;
    for (const command of this.commands) {
      try {
        this.answers.push(yield* this.#run(command));
      } catch (error) {
        this.answers.push({ command, error });
      }
      yield;
      if (performance.now() > until) return;
    }
  }

  /** The requests that were decided as if they were new. */
  assumedNew(): AssumedNew[] {
    const requests: AssumedNew[] = [];
    for (const { command } of this.answers) {
      const { caller, request } = command;
      if (request)
        requests.push({ actorName: caller.principal, requestId: request.id, hasEvent: this.#withEvent.has(command) });
    }
    return requests;
  }

  *statements(opening: Iterable<Statement>): Generator<Statement> {
    const { state, head, suspectedRestore, identity } = this.replica;
    yield* opening;
    yield* insertQuietRequests(this.#quiet);
    for (const answer of this.answers) {
      if ('result' in answer && answer.command.alongside) yield* answer.command.alongside(answer.result);
    }
    if (state.position > head.position || suspectedRestore) yield* this.appender.statements(identity);
  }

  #earlier({ caller, request }: Command): KnownRequest | undefined {
    return request && this.#known.get(requestKey(caller.principal, request.id));
  }

  *#run(command: Command): Steps<Answer> {
    const { name, input, request, caller } = command;
    const { state } = this.replica;
    const context = contextOf(this.replica, command);
    const known = this.#earlier(command);
    if (known)
      return { command, result: repeat(state, name, input, subjectOf(command, known, true), context), repeated: true };
    const { result, applied, subjectId } = yield* execute(state, name, input, context);
    this.appender.add(applied, context.principal, request);
    if (request) {
      const done = {
        actor_name: caller.principal,
        request_id: request.id,
        request_hash: request.hash,
        subject_id: subjectId,
      };
      this.#known.set(requestKey(caller.principal, request.id), done);
      if (applied[0]?.asked) this.#withEvent.add(command);
      else if (!rules[name].isSafeWhenLate) this.#quiet.push(done);
    }
    return { command, result, repeated: false };
  }
}

function subjectOf({ name, request }: Command, known: KnownRequest, mustMatch = false): string | undefined {
  if (known.request_hash === request?.hash)
    return known.data ? subjectOfRequest(name, known.data) : (known.subject_id ?? undefined);
  if (mustMatch)
    throw conflict('this requestId came with another request before; use a new one', { field: 'requestId' });
  return undefined;
}

/**
 * Runs commands in one transaction, and returns their answers after the commit. If they are slow, only the first few are run.
 * If it throws, memory is as before. An optimistic batch is decided before the lock is taken, which saves a round trip.
 */
export async function writeBatch(
  session: Session,
  replica: Replica,
  commands: readonly Command[],
  isOptimistic: boolean,
): Promise<Answer[]> {
  session.resetTimers();
  const [known = []] = isOptimistic ? [] : await replica.lock(session, findRequests(commands));
  if (known.length > 0) replica.backOff();
  const batch = new Batch(replica, commands, known as KnownRequest[]);
  const { state } = replica;
  const savepoint = state.savepoint();
  try {
    await replica.loadReleasedClaims(session, batch.claimsToLoad());
    for (const steps = batch.decide(); !steps.next().done;) if (session.shouldYield) await session.yield();
    // Commits even with nothing to write. An answer can rest on an event that the standby lacks, and only a commit waits for it.
    await session.commit(
      batch.statements(isOptimistic ? checkOptimisticAppend(session, replica, batch.assumedNew()) : []),
    );
  } catch (error) {
    state.rollback(savepoint);
    state.commit();
    throw error;
  }
  replica.suspectedRestore = undefined;
  replica.advance(batch.appender.head, batch.appender.entries);
  return batch.answers;
}
