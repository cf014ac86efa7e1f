import { setImmediate as nextTurn } from 'node:timers/promises';
import { isSettled } from '#domain';
import { isAboutData, isLockTimeout, isStale, refusalOf } from '../database/failures.js';
import type { Session } from '../database/session.js';
import type { Log } from '../log.js';
import type { Replica } from '../replica/replica.js';
import { inSlices } from '../replica/slices.js';
import { Backlog, takeWanted } from './backlog.js';
import { Batch } from './batch.js';
import { FairQueue } from './fair-queue.js';
import { type Caller, type Command, queueKeyOf, stillWanted } from './jobs.js';

const BATCH = 512;
const SMALL_BATCH = 128;
const TOP_UP_TURNS = 4;

/** Takes half of a long queue, so that Postgres works on one half while the broker works on the other. */
const batchSize = (waiting: number): number => Math.min(BATCH, Math.max(SMALL_BATCH, Math.ceil(waiting / 2)));

/** A failed optimistic append is decided again, which costs too much for an import (the only user of `alongside`). */
const needsLock = ({ alongside }: Command): boolean => alongside !== undefined;

/** What the writer's loop does around the batches of one turn. */
export interface Turn {
  /** The lock is held for a batch that may take long. What this returns is called as soon as that batch is over. */
  whileLocked(): () => void;
  beforeSending(): void;
  /** Postgres is at work on the batch, so this is the time to prepare what follows its commit. */
  whileCommitting(): void;
  /** Whether another batch may follow the one that is being committed. */
  mayGoOn(): boolean;
  /** It is called before the batch's replies go out. */
  committed(requests: number): void;
}

/**
 * Takes commands from their queue to their replies. While Postgres commits one batch, the next is decided on top of it.
 * That one is sent only once the first has committed, and is rolled back with it otherwise.
 */
export class Pipeline {
  /** The last position that Postgres has announced. */
  notified = 0;
  readonly #queue = new FairQueue<Command>();
  readonly #backlog = new Backlog(BATCH);
  /** Batches that failed and are tried again, ahead of the queue. */
  readonly #retries: Command[][] = [];
  #onNews: (() => void) | undefined;
  #committedAt = 0;

  constructor(
    private readonly replica: Replica,
    private readonly log: Log,
  ) {}

  get size(): number {
    return this.#queue.size;
  }

  get isEmpty(): boolean {
    return this.#queue.size + this.#retries.length === 0;
  }

  wouldMissDeadline(caller: Caller, deadline: number): boolean {
    return this.#backlog.wouldMissDeadline(this.#queue.sizeOf(queueKeyOf(this.replica, { caller })), deadline);
  }

  add(command: Command): void {
    this.#queue.add(this.#keyOf(command), command);
    this.#onNews?.();
  }

  take(): Command[] {
    const retry = this.#retries.shift();
    return retry ? stillWanted(retry) : takeWanted(this.#queue, batchSize(this.#queue.size));
  }

  takeAll(): Command[] {
    return [...this.#retries.splice(0).flat(), ...this.#queue.take(Infinity)];
  }

  putBack(commands: Command[]): void {
    this.#queue.putBack(commands, this.#keyOf);
  }

  /**
   * Commits these commands, and then further batches for as long as each could be decided ahead. False if the last one
   * failed. However it ends, memory has only what is committed, and each command is answered or waits here again.
   */
  async write(session: Session, commands: Command[], turn: Turn): Promise<boolean> {
    const { replica } = this;
    let batch: Batch | undefined = new Batch(replica, commands);
    let unlock: (() => void) | undefined;
    try {
      session.resetTimers();
      const mayBeOptimistic = commands.length > 0 && !commands.some(needsLock);
      if (!(mayBeOptimistic && this.notified <= replica.head.position && batch.beginOptimistically())) {
        await batch.lock(session);
        if (commands.some(needsLock)) unlock = turn.whileLocked();
      }
      await replica.loadEnded(session, batch.endedToLoad(commands));
      for (const steps = batch.decide(commands); !steps.next().done;) if (session.shouldYield) await session.yield();
      while (batch) {
        const sent: Batch = batch;
        this.putBack(sent.takeUndecided());
        turn.beforeSending();
        // Commits even with nothing to write. An answer can rest on an event that the standby lacks, and only a commit waits for it.
        batch = await this.#commitAndDecide(session, sent, turn);
        unlock?.();
        sent.committed(batch);
        this.#reply(sent);
        turn.committed(sent.answers.length);
        batch &&= await this.#topUp(batch);
      }
      return true;
    } catch (error) {
      if (!batch) throw error;
      unlock?.();
      batch.rollback();
      replica.state.commit();
      await this.#recover(session, batch, error);
      return false;
    }
  }

  readonly #keyOf = (command: Command): string => queueKeyOf(this.replica, command);

  /** Commits a batch, and gives the one that was decided meanwhile. If the commit fails, that is undone. */
  async #commitAndDecide(session: Session, ahead: Batch, turn: Turn): Promise<Batch | undefined> {
    const commit = session.commit(ahead.statements(session));
    let isOver = false;
    const noteEnd = (): void => {
      isOver = true;
      this.#onNews?.();
    };
    commit.then(noteEnd, noteEnd);
    let next: Batch | undefined;
    try {
      for (const answer of ahead.answers)
        if ('result' in answer) answer.command.caller.prepareReply?.(ahead.outcomeOf(answer));
      turn.whileCommitting();
      while (!isOver && (next?.hasRoom ?? ahead.mayBeFollowed)) {
        if (this.#queue.size === 0) await new Promise<void>((resolve) => (this.#onNews = resolve));
        // The replies of the last batch go out first, and requests that are already in the sockets come in.
        if (!isOver) await nextTurn();
        if (isOver) break;
        next ??= this.#behind(ahead, turn);
        if (!next || !(await this.#fill(next))) break;
      }
      if (!isOver) next?.encodeAhead(session);
    } catch (error) {
      next = this.#giveUp(next, error);
    }
    this.#onNews = undefined;
    await commit.catch((error: unknown) => {
      this.#abandon(next);
      throw error;
    });
    return next?.answers.length === 0 || next?.isTooOld ? this.#abandon(next) : next;
  }

  /** Each transaction has a fixed cost, so the replies go out first, and what is already in the sockets joins the batch. */
  async #topUp(batch: Batch): Promise<Batch | undefined> {
    try {
      for (let turns = 0; turns < TOP_UP_TURNS && batch.hasRoom; turns++) {
        await nextTurn();
        if (this.#queue.size === 0 ? turns > 0 : !(await this.#fill(batch))) break;
      }
    } catch (error) {
      return this.#giveUp(batch, error);
    }
    return batch.isTooOld ? this.#abandon(batch) : batch;
  }

  /** A batch on top of one that is being committed, if nothing else must come first. */
  #behind(ahead: Batch, turn: Turn): Batch | undefined {
    const { replica } = this;
    const { head } = ahead.appender;
    if (this.#retries.length > 0 || this.notified > head.position) return undefined;
    if (!isSettled(replica.state, replica.now) || !turn.mayGoOn()) return undefined;
    const batch = new Batch(replica, [], batchSize(this.#queue.size));
    return batch.beginOptimistically(head) ? batch : undefined;
  }

  /** Decides the commands that have come. False if one of them needs the lock or a query first. */
  async #fill(batch: Batch): Promise<boolean> {
    const commands = takeWanted(this.#queue, batch.room);
    batch.commands.push(...commands);
    if (commands.some(needsLock) || this.replica.loadUnsaved(batch.endedToLoad(commands)).length > 0) {
      this.putBack(batch.takeUndecided());
      return false;
    }
    await inSlices(batch.decide(commands));
    batch.appender.chainAhead();
    return true;
  }

  /** Its commands are decided again in the next turn, where a fault that lasts is reported. */
  #giveUp(batch: Batch | undefined, error: unknown): undefined {
    this.log.warn({ err: error }, 'a batch could not be decided ahead');
    return this.#abandon(batch);
  }

  /** The batch was never sent, so its commands wait as if nothing had happened. */
  #abandon(batch: Batch | undefined): undefined {
    batch?.rollback();
    this.putBack(batch?.commands ?? []);
  }

  #reply(batch: Batch): void {
    const { answers, isFull, begun } = batch;
    const now = performance.now();
    this.#backlog.note(
      isFull || answers.length >= SMALL_BATCH ? answers.length : 0,
      now - Math.max(begun, this.#committedAt),
    );
    this.#committedAt = now;
    for (const answer of answers) {
      const { command } = answer;
      this.#queue.charge(this.#keyOf(command), command.tookMs, now);
      if ('error' in answer) command.reject(refusalOf(answer.error, command.name, this.log));
      else command.resolve(batch.outcomeOf(answer));
    }
  }

  /** Queues a failed batch's commands again, or refuses the one at fault. Throws if the database cannot be used. */
  async #recover(session: Session, { commands, isOptimistic }: Batch, error: unknown): Promise<void> {
    const isRecoverable = isLockTimeout(error) || isStale(error) || (isAboutData(error) && commands.length > 0);
    if (isOptimistic) this.replica.backOff();
    if (!isRecoverable || isOptimistic || !isAboutData(error)) {
      if (commands.length > 0) this.#retries.unshift(commands);
    } else if (commands.length > 1) this.#retries.unshift(...commands.map((command) => [command]));
    else commands[0]!.reject(refusalOf(error, commands[0]!.name, this.log));
    if (!isRecoverable) throw error;
    await session.rollback();
    if (isLockTimeout(error)) await session.endStalledHolder('head', this.log);
  }
}
