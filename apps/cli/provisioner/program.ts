import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { UsageError } from '../errors.js';
import type { Ending } from './supervisor.js';

/** Between SIGTERM and SIGKILL. */
export const GRACE_MS = 5000;
const KEPT_CHARACTERS = 65_536;
const SUPERVISOR = fileURLToPath(new URL('./supervisor.js', import.meta.url));

export type Run =
  | { ended: 'well'; stdout: string }
  | { ended: 'badly'; problem: string }
  /** The program did not start, so the host is unchanged and must not be reported as failed. */
  | { ended: 'unstarted'; problem: string };

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Called at start-up, so that a mistyped program name fails once instead of on every host. */
export function findProgram(name: string): string {
  const folders = name.includes('/') ? ['.'] : (process.env.PATH ?? '').split(delimiter);
  const path = folders.map((folder) => resolve(folder, name)).find(isProgram);
  if (path) return path;
  throw new UsageError(
    `${name} is not an executable file${name.includes('/') ? '' : ' on PATH'}. No shell runs it, so put any arguments in a script`,
  );
}

function tailOf(stream: Readable | null, onText?: (text: string) => void): () => string {
  let tail = '';
  stream?.setEncoding('utf8').on('data', (text: string) => {
    tail = (tail + text).slice(-KEPT_CHARACTERS);
    onText?.(text);
  });
  return () => tail;
}

/** Runs a program with `input` on its standard input. It and its children are gone when this returns. */
export async function runProgram(
  path: string,
  input: string,
  { startBy, timeoutMs }: { startBy: number; timeoutMs: number },
  onLog: (line: string) => void,
): Promise<Run> {
  const child = spawn(process.execPath, [SUPERVISOR, path, ...[startBy, timeoutMs, GRACE_MS].map(String)], {
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
  });
  const deadline = Date.now() + timeoutMs;
  const { pid } = child;
  if (pid === undefined) return { ended: 'unstarted', problem: String((await once(child, 'error'))[0]) };
  let ending: Ending | undefined;
  child.on('message', (message: Ending) => (ending = message));
  // A program is free not to read its input.
  child.stdin?.on('error', () => undefined).end(input);
  const stdout = tailOf(child.stdout);
  const stderr = tailOf(child.stderr, (text) => text.split('\n').filter(Boolean).forEach(onLog));
  const closed = once(child, 'close');
  await once(child, 'exit');
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // The usual case: the supervisor has already ended the whole process group.
  }
  // A daemon that the program started may keep the pipes open for ever.
  await Promise.race([closed, sleep(1000, undefined, { ref: false })]);
  child.stdout?.destroy();
  child.stderr?.destroy();
  return verdict(ending, Date.now() >= deadline, stdout(), stderr());
}

function verdict(ending: Ending | undefined, isLate: boolean, stdout: string, stderr: string): Run {
  if (ending && 'unstarted' in ending) return { ended: 'unstarted', problem: ending.unstarted };
  // A program that answers SIGTERM with status 0 has not finished its work.
  if (ending?.code === 0 && !ending.timedOut && !ending.stopped) return { ended: 'well', stdout };
  let how = `exited with status ${ending?.code}`;
  if (ending?.timedOut ?? isLate) how = 'ran out of time';
  else if (ending?.stopped) how = 'was ended by SIGTERM';
  else if (!ending || ending.signal) how = `was ended by ${ending?.signal ?? 'SIGKILL'}`;
  const lastWords = stderr.trim().split('\n').at(-1)?.slice(-500);
  return { ended: 'badly', problem: lastWords ? `${how}: ${lastWords}` : how };
}
