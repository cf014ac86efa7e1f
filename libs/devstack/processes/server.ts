import { startProcess, type Exit, type ProcessOptions, type RunningProcess } from './process.js';
import { lockDirectory, undoOnFailure, type DirectoryLock } from './lock.js';

/** What every private server can do. It keeps its address from one start to the next. */
export interface Server {
  /** Undefined while the server is down. */
  readonly pid: number | undefined;
  /** Resolves if the server exits unexpectedly. */
  readonly died: Promise<Exit>;
  /** Shuts down cleanly and gives up the directory. Safe to repeat. */
  stop(): Promise<void>;
  /** Ends the server with no chance to save anything. */
  crash(): Promise<void>;
  /** Starts it again after `stop` or `crash`. Does nothing while it runs. */
  start(): Promise<void>;
}

export interface TlsFiles {
  certFile: string;
  keyFile: string;
}

/** Says how to run the server, after any work that needs its directory locked. */
type Launch = (lock: DirectoryLock) => ProcessOptions | Promise<ProcessOptions>;

/** One process that holds one directory from `start` to `stop`. Calls take effect in the order they were made. */
export class ServerProcess implements Server {
  readonly died: Promise<Exit>;
  #onDeath: (exit: Exit) => void = () => undefined;
  #running: RunningProcess | undefined;
  #lock: DirectoryLock | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly dir: string,
    private readonly launch: Launch,
    private readonly crashSignal: NodeJS.Signals = 'SIGKILL',
  ) {
    this.died = new Promise((resolve) => (this.#onDeath = resolve));
  }

  get pid(): number | undefined {
    return this.#running?.pid;
  }

  readonly start = (): Promise<void> =>
    this.#enqueue(async () => {
      if (this.#running) return;
      const lock = (this.#lock ??= await lockDirectory(this.dir));
      const running = await undoOnFailure(
        () => this.#unlock(),
        async () => startProcess({ ...(await this.launch(lock)), lock }),
      );
      this.#running = running;
      void running.exited.then((exit) => {
        if (this.#running !== running) return;
        this.#running = undefined;
        this.#onDeath(exit);
      });
    });

  readonly stop = (): Promise<void> =>
    this.#enqueue(async () => {
      await this.#disown()?.stop();
      this.#unlock();
    });

  readonly crash = (): Promise<void> =>
    this.#enqueue(async () => {
      const running = this.#disown();
      running?.kill(this.crashSignal);
      running?.kill('SIGCONT');
      await running?.exited;
    });

  #disown(): RunningProcess | undefined {
    const running = this.#running;
    this.#running = undefined;
    return running;
  }

  #unlock(): void {
    this.#lock?.release();
    this.#lock = undefined;
  }

  #enqueue(work: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => undefined);
    return done;
  }
}

/** Waits for every start, so that none is still under way when the caller cleans up after a failure. */
export async function allStarted(starts: Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(starts);
  await Promise.all(starts);
}

/** Removes inherited variables, such as PGPORT or ETCD_DATA_DIR, that are meant for somebody's real server. */
export function withoutVariables(pattern: RegExp): NodeJS.ProcessEnv {
  const names = Object.keys(process.env).filter((name) => pattern.test(name));
  return Object.fromEntries(names.map((name) => [name, undefined]));
}
