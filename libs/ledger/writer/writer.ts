import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { type Head, HostledgerError, messageOf } from '#contracts';
import { endedToLoad, isDryRun, isSettled, lookAhead, nextSettling, takesCommands, takesCommandsOf } from '#domain';
import type { Database } from '../database/connection.js';
import { refusalOf, unavailable } from '../database/failures.js';
import { Alarm } from './alarm.js';
import { takeWanted } from './backlog.js';
import { type Caller, type Command, contextOf, queueKeyOf, type Read, READS } from './jobs.js';
import { FairQueue, TURN_MS } from './fair-queue.js';
import { Pipeline } from './pipeline.js';
import { StandIn } from './stand-in.js';
import type { Log } from '../log.js';
import type { CommittedCopy } from '../replica/committed-copy.js';
import { type HeadStore, KeptHeads } from '../replica/kept-heads.js';
import { type Committed, Replica } from '../replica/replica.js';
import { inSlices } from '../replica/slices.js';
import { Projector } from '../projector/projector.js';
import { Session } from '../database/session.js';

/** Reads run only when no batch is under way. Once one has waited this long, no further batch is decided ahead. */
const READ_WAIT_MS = 25;
const GATHERING_TURNS = 4;
/** A notification is for speed, and this poll for safety. */
const POLL_MS = 1000;
const RECONNECT_MS = 200;
const PROJECTOR_WAIT_MS = 50;

export interface WriterOptions {
  database: Database;
  log: Log;
  /** A head that was kept outside the database. A ledger that lacks it starts on hold. */
  checkpoint?: Head;
  /** Where this replica keeps its last head, and finds those of earlier runs. */
  headStores?: readonly HeadStore[];
  /** Starts on hold, for this reason, so that not even a lease is ended first. */
  holdFor?: string;
  /** Called after events were committed here or found from another replica. */
  onCommitted?: (committed: Committed) => void;
}

/** The one loop of a replica: it alone changes the state, and reads run between its batches. */
export class Writer {
  readonly replica = new Replica();
  readonly projector: Projector;
  /** Why the last turn failed, until one succeeds. */
  failure: { error: unknown; at: number } | undefined = { error: new Error('the ledger has not been started'), at: 0 };
  readonly #keptHeads: KeptHeads;
  readonly #commands: Pipeline;
  readonly #reads = new FairQueue<Read>();
  readonly #alarm = new Alarm(() => this.#wake());
  #standIn: StandIn | undefined;
  #session: Session | undefined;
  #running: Promise<void> | undefined;
  #lookAgain = false;
  #loggedClockFault = false;
  #loggedUnconfirmed = false;
  /** Commands left work over that dry runs had to wait for. Those go first once it is done, or they might never run. */
  #dryRunsFirst = false;
  /** Notifications can arrive while `start` loads the state, and must not start the loop yet. */
  #started = false;
  #closed = false;

  constructor(private readonly options: WriterOptions) {
    this.projector = new Projector(options);
    this.#commands = new Pipeline(this.replica, options.log);
    this.#keptHeads = new KeptHeads(options.headStores ?? [], options.log);
  }

  get depth(): { commands: number; reads: number } {
    return { commands: this.#commands.size, reads: this.#reads.size };
  }

  /** Throws if the database cannot be used. Later failures only make requests Unavailable while they last. */
  async start(): Promise<void> {
    try {
      const session = await this.#connected();
      await this.replica.follow(session);
      if (this.options.holdFor) this.replica.suspectedRestore ??= { reason: this.options.holdFor, isOrdered: true };
      if (this.options.checkpoint)
        await this.replica.checkKept(session, this.options.checkpoint, 'the kept checkpoint');
      await this.replica.checkKeptHeads(session, await this.#keptHeads.read(this.replica.ledgerId));
    } catch (error) {
      this.#session?.close();
      throw error;
    }
    this.failure = undefined;
    this.#started = true;
    this.#wake();
    await this.#running;
  }

  wouldMissDeadline(caller: Caller, deadline: number): boolean {
    return this.#commands.wouldMissDeadline(caller, deadline);
  }

  submit(job: Command | Read): void {
    if (this.#closed)
      return job.reject(new HostledgerError('Unavailable', 'the broker is shutting down; send the request again'));
    if (this.failure && Date.now() - this.failure.at < RECONNECT_MS) return job.reject(unavailable(this.failure.error));
    if ('run' in job) {
      this.#reads.add(this.#queueKeyOf(job), job);
      this.#standIn?.wake();
    } else this.#commands.add(job);
    this.#wake();
  }

  /** Runs `work`, which submits one long command. While that has the lock, reads are answered from the replica's `copy`. */
  async withStandIn<T>(copy: CommittedCopy, work: () => Promise<T>): Promise<T> {
    const { database, log } = this.options;
    let session: Session | undefined;
    try {
      await inSlices(copy.catchUp());
      session = await Session.open(database).catch((error: unknown) => {
        log.warn({ cause: messageOf(error) }, 'reads wait until the import is written');
        return undefined;
      });
      this.#standIn = session && new StandIn(this.replica, copy, session, this.#reads, log);
      return await work();
    } finally {
      this.#standIn = this.replica.copy = undefined;
      session?.close();
    }
  }

  /** Answers what has been submitted, and then lets go of the database. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.#running;
    this.#alarm.cancel();
    this.#session?.close();
    await Promise.all([this.projector.close(), this.#keptHeads.close()]);
  }

  readonly #queueKeyOf = (job: Command | Read): string => queueKeyOf(this.replica, job);

  #wake(): void {
    this.#lookAgain = true;
    if (this.#started && !this.#closed) this.#running ??= this.#run();
  }

  async #run(): Promise<void> {
    do {
      await this.#gather();
      this.#lookAgain = false;
      await this.#turn();
    } while (!this.#commands.isEmpty || this.#reads.size > 0 || (!this.#closed && !this.failure && this.#isBehind()));
    this.#running = undefined;
    this.#alarm.ringWithin(this.#idleMs());
  }

  /** Lets requests that are already in the sockets join this batch. That can take several turns of the event loop. */
  async #gather(): Promise<void> {
    await nextTurn();
    for (let seen = -1, turns = 0; seen < this.#commands.size && turns < GATHERING_TURNS; turns++) {
      seen = this.#commands.size;
      await nextTurn();
    }
  }

  #isBehind(): boolean {
    return (this.#lookAgain && this.#commands.notified > this.replica.head.position) || this.#isDue();
  }

  #isDue(): boolean {
    return this.replica.hasNewsOfRestore || !isSettled(this.replica.state, this.replica.now);
  }

  #idleMs(): number {
    const next = this.failure || this.replica.clockFault ? undefined : nextSettling(this.replica.state);
    return Math.min(POLL_MS, next && next !== 'now' ? Date.parse(next) - Date.parse(this.replica.now) + 1 : POLL_MS);
  }

  async #turn(): Promise<void> {
    const reads: Read[] = [];
    const commands: Command[] = [];
    try {
      // Most work that is left over only finds that claims still cannot be met. That takes no lock, and reads go on.
      const ahead = lookAhead(this.replica.state, this.replica.now);
      const isLetIn = ahead !== 'settled' && takesCommands(this.replica.state, this.replica.now);
      if (isLetIn || (ahead !== 'looking' && !this.#dryRunsFirst)) commands.push(...this.#commands.take());
      const session = await this.#connected();
      if (this.replica.state.status.unconfirmed)
        await this.replica.checkKeptHeads(session, this.#keptHeads.readLate(this.replica.ledgerId));
      if (commands.length > 0 && this.projector.isOverdue) {
        // Commands wait for the projector. The turn still answers reads, and sees if another replica has projected.
        this.#commands.putBack(commands.splice(0));
        await sleep(PROJECTOR_WAIT_MS);
      }
      const isDue = ahead === 'events' || this.replica.hasNewsOfRestore;
      const hasCommands = commands.length > 0;
      const isCurrent = (hasCommands || isDue) && (await this.#write(session, commands.splice(0), reads));
      // The replies go out before anything else is done.
      if (isCurrent) await nextTurn();
      else {
        this.#takeReads(reads);
        await this.replica.follow(session);
        this.#announce(0);
      }
      // Reads wait until the hold is committed, or an agent could act on a restored ledger.
      if (this.replica.hasUnrecordedDoubt) this.#reads.putBack(reads, this.#queueKeyOf);
      else await this.#answer(session, reads, ahead !== 'looking', hasCommands);
    } catch (error) {
      this.#fail(error, [...commands, ...reads]);
    }
  }

  /** Call it before the database is asked, so that each read sees all that was acknowledged before it came. */
  #takeReads(reads: Read[]): void {
    reads.push(...takeWanted(this.#reads, READS - reads.length));
  }

  /** The database has answered, and memory has what it has committed. */
  #announce(requests: number): void {
    const { replica } = this;
    if (this.failure) this.options.log.info({}, 'the ledger can be reached again');
    this.failure = undefined;
    this.#logDoubts();
    this.#keptHeads.keep(replica.ledgerId, replica.witness());
    this.projector.offer(replica.pending, replica.head);
    const notification = replica.takeNotification(requests);
    if (notification) this.options.onCommitted?.(notification);
  }

  #logDoubts(): void {
    const { clockFault, state } = this.replica;
    const isUnconfirmed = state.status.unconfirmed !== undefined;
    if (isUnconfirmed && !this.#loggedUnconfirmed)
      this.options.log.warn({}, 'Postgres has restarted, and the head is unconfirmed; run: hostledger ledger status');
    this.#loggedUnconfirmed = isUnconfirmed;
    if (clockFault && !this.#loggedClockFault)
      this.options.log.error({ cause: clockFault.reason }, "commands are refused until the database's clock is right");
    if (!clockFault && this.#loggedClockFault) this.options.log.info({}, "the database's clock is believed again");
    this.#loggedClockFault = clockFault !== undefined;
  }

  async #connected(): Promise<Session> {
    if (this.#session && !this.#session.broken) return this.#session;
    if (this.#session) this.replica.backOff();
    this.#session?.close();
    this.#session = await Session.open(this.options.database, (position) => {
      this.#commands.notified = position;
      if (position > this.replica.head.position) this.#wake();
    });
    return this.#session;
  }

  /** True if the last commit shows that memory is current, for the `reads` that it adds. A long batch adds none. */
  async #write(session: Session, commands: Command[], reads: Read[]): Promise<boolean> {
    const { replica } = this;
    let { suspectedRestore } = replica;
    let isLong = false;
    let unreadAt = performance.now();
    const isCommitted = await this.#commands.write(session, commands, {
      whileLocked: () => {
        const standIn = this.#standIn;
        isLong = true;
        // Taking the lock may have brought events from another replica, which the stand-in's reads will see.
        this.#announce(0);
        standIn?.start();
        return () => standIn?.stop();
      },
      beforeSending: () => {
        if (reads.length === 0) unreadAt = performance.now();
        if (!isLong) this.#takeReads(reads);
      },
      whileCommitting: () => this.#keptHeads.prepare(),
      mayGoOn: () =>
        !(this.#dryRunsFirst || this.projector.isOverdue || replica.state.status.unconfirmed) &&
        (reads.length === 0 || performance.now() - unreadAt < READ_WAIT_MS),
      committed: (requests) => {
        if (suspectedRestore)
          this.options.log.error({ reason: suspectedRestore.reason }, 'the ledger is on hold; run: hostledger recover');
        suspectedRestore = undefined;
        this.#announce(requests);
      },
    });
    return isCommitted && !isLong;
  }

  /** A dry run is decided like a command, so it waits as one does. With `mayLook` it does some of the work that is left over. */
  async #answer(session: Session, reads: Read[], mayLook: boolean, ranCommands: boolean): Promise<void> {
    const { replica } = this;
    const { state } = replica;
    await replica.loadEnded(
      session,
      reads.flatMap(({ name, input, caller }) => endedToLoad(state, name, input, caller.principal)),
    );
    const until = performance.now() + TURN_MS;
    const deferred: Read[] = [];
    let hasDryRun = false;
    try {
      for (const [index, read] of reads.entries()) {
        const [key, begun] = [this.#queueKeyOf(read), performance.now()];
        if (isDryRun(read.input)) {
          if (mayLook && deferred.length === 0 && !takesCommands(state, replica.now)) lookAhead(state, replica.now);
          if (!takesCommandsOf(state, replica.now, key)) {
            deferred.push(read);
            continue;
          }
          hasDryRun = true;
        }
        try {
          read.resolve({ result: read.run(state, contextOf(replica, read)), position: replica.head.position });
        } catch (error) {
          read.reject(refusalOf(error, read.name, this.options.log));
        }
        this.#reads.charge(key, performance.now() - begun);
        if (session.shouldYield) await session.yield();
        if (performance.now() > until) return this.#reads.putBack(reads.splice(index + 1), this.#queueKeyOf);
      }
    } finally {
      state.commit();
      this.#reads.putBack(deferred, this.#queueKeyOf);
      this.#dryRunsFirst = deferred.length > 0 && !hasDryRun && (ranCommands || this.#dryRunsFirst);
    }
  }

  /** Whether the last commit went through is unknown, so callers are told to ask again, and the next turn finds out. */
  #fail(error: unknown, jobs: (Command | Read)[]): void {
    if (messageOf(error) !== (this.failure && messageOf(this.failure.error))) {
      this.options.log.error({ cause: messageOf(error) }, 'the ledger cannot be used');
    }
    this.failure = { error, at: Date.now() };
    this.#session?.close();
    const waiting = [...this.#commands.takeAll(), ...this.#reads.take(Infinity)];
    for (const job of [...jobs, ...waiting]) job.reject(unavailable(error));
  }
}
