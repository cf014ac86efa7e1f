import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, fstatSync, mkdirSync, openSync, readSync, renameSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { lastLines, messageOf } from './failure.js';
import { undoOnFailure, type DirectoryLock } from './lock.js';
import { waitUntil } from './wait.js';

export interface ProcessOptions {
  name: string;
  command: string;
  args?: readonly string[];
  /** Added to this process's environment; `undefined` removes a variable. */
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** Standard output and error are appended here. */
  logFile: string;
  /** A pattern in this run's output, or a check that is polled. A check that throws counts as "not yet". */
  ready?: RegExp | (() => boolean | Promise<boolean>);
  readyTimeoutMs?: number;
  /** What `stop` sends first. SIGKILL follows after `stopTimeoutMs`. */
  stopSignal?: NodeJS.Signals;
  stopTimeoutMs?: number;
  /** The lock of the directory that the process works in. */
  lock?: DirectoryLock;
  user?: { uid: number; gid: number };
  /** An open file or directory that the process gets as descriptor 4. */
  descriptor?: number;
}

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export interface RunningProcess {
  readonly pid: number;
  readonly exited: Promise<Exit>;
  /** The last MiB of what this run has written. */
  output(): string;
  kill(signal?: NodeJS.Signals): void;
  stop(): Promise<Exit>;
}

/**
 * Starts a guard process in the new process group, then execs the command. The guard waits on a pipe that the kernel
 * closes when this process dies, and then kills the group. Being a member, it keeps the group's id from being reused.
 * It is forked twice because Postgres treats the death of any child as a crash.
 */
const GUARDED = `
signal=$1; shift
( (
  trap '' HUP INT QUIT TERM
  read -r _ <&3
  kill -s "$signal" 0
  for _ in 1 2 3 4 5 6 7 8 9 10; do kill -s 0 $$ || break; sleep 0.3; done
  kill -s KILL 0
) >/dev/null 2>&1 4<&- & )
exec "$@" 3<&-`;

const MIB = 1024 * 1024;

/** Starts a child in a process group of its own, so that Ctrl-C reaches only us. It does not outlive this process. */
export async function startProcess(options: ProcessOptions): Promise<RunningProcess> {
  const { name, command, args = [], logFile, stopSignal = 'SIGTERM', stopTimeoutMs = 20_000 } = options;
  const log = openLog(logFile);
  const logStart = fstatSync(log).size;
  const child = spawn('/bin/sh', ['-c', GUARDED, name, stopSignal.replace('SIG', ''), command, ...args], {
    cwd: options.cwd,
    env: { ...process.env, ...options.env },
    detached: true,
    stdio: ['ignore', log, log, 'pipe', options.descriptor ?? 'ignore'],
    ...options.user,
  });
  closeSync(log);
  const { pid } = child;
  if (pid === undefined) {
    const [error] = await once(child, 'error');
    throw new Error(`cannot start ${name} in ${options.cwd ?? process.cwd()}: ${messageOf(error)}`);
  }
  const lifeline = child.stdio[3];
  // The pipe carries nothing, and the guard's death may reset it.
  lifeline?.on('error', () => undefined);
  let exit: Exit | undefined;
  const exited = new Promise<Exit>((resolve) => {
    child.once('exit', (code, signal) => {
      lifeline?.destroy();
      resolve((exit = { code, signal }));
    });
  });
  const running: RunningProcess = {
    pid,
    exited,
    output: () => readTail(logFile, logStart),
    kill: (signal = 'SIGKILL') => void child.kill(signal),
    async stop() {
      child.kill(stopSignal);
      child.kill('SIGCONT');
      const timer = setTimeout(() => child.kill('SIGKILL'), stopTimeoutMs);
      return exited.finally(() => clearTimeout(timer));
    },
  };
  await undoOnFailure(running.stop, async () => {
    options.lock?.track(pid);
    await untilReady(options, running, () => exit);
  });
  return running;
}

/** Runs a command to its end under the same guard. If it fails, the error has the last lines of its output. */
export async function runProcess(options: Omit<ProcessOptions, 'ready'>): Promise<void> {
  const running = await startProcess(options);
  const exit = await running.exited;
  if (exit.code !== 0) throw failure(options, running, describeExit(exit));
}

async function untilReady(
  options: ProcessOptions,
  running: RunningProcess,
  exitSoFar: () => Exit | undefined,
): Promise<void> {
  const { ready, readyTimeoutMs = 120_000 } = options;
  if (!ready) return;
  let lastAnswer = '';
  const isReady = await waitUntil(async () => {
    const exit = exitSoFar();
    try {
      if (ready instanceof RegExp ? running.output().search(ready) >= 0 : await ready()) return true;
    } catch (error) {
      lastAnswer = ` (${messageOf(error)})`;
    }
    if (exit) throw failure(options, running, `${describeExit(exit)} before it was ready`);
    return false;
  }, readyTimeoutMs);
  if (!isReady) throw failure(options, running, `was not ready after ${readyTimeoutMs / 1000} s${lastAnswer}`);
}

function describeExit({ code, signal }: Exit): string {
  return signal ? `was ended by ${signal}` : `exited with code ${code}`;
}

function failure({ name, logFile }: ProcessOptions, running: RunningProcess, what: string): Error {
  return new Error(`${name} ${what}. The end of ${logFile}:\n${lastLines(running.output())}`);
}

function openLog(logFile: string): number {
  mkdirSync(dirname(logFile), { recursive: true });
  if ((statSync(logFile, { throwIfNoEntry: false })?.size ?? 0) > 16 * MIB) renameSync(logFile, `${logFile}.1`);
  return openSync(logFile, 'a', 0o600);
}

function readTail(file: string, from: number): string {
  const descriptor = openSync(file, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const buffer = Buffer.alloc(Math.max(0, Math.min(size - from, MIB)));
    return buffer.toString('utf8', 0, readSync(descriptor, buffer, 0, buffer.length, size - buffer.length));
  } finally {
    closeSync(descriptor);
  }
}
