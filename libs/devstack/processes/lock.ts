import { randomBytes, randomInt } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode } from './failure.js';
import { fingerprintOf } from './identity.js';
import { waitUntil } from './wait.js';

export interface DirectoryLock {
  /** Records a child that works in the directory. If this process dies, the next holder waits for the child to end. */
  track(pid: number): void;
  release(): void;
}

export interface LockOptions {
  /** How long to wait for another holder. By default a directory in use is refused. */
  waitMs?: number;
  onWait?: (holderPid: number) => void;
}

interface Entry {
  path: string;
  pid: number;
  fingerprint: string;
}

type Role = 'holder' | 'child';

const CONTENTION_MS = 500;
const ORPHAN_GRACE_MS = 10_000;

/**
 * Locks a directory, creating it if needed. Each contender writes an entry and then looks for others. If two arrive at
 * once, at least one sees the other, so nobody has to break a lock that only looks stale.
 */
export async function lockDirectory(dir: string, { waitMs = 0, onWait }: LockOptions = {}): Promise<DirectoryLock> {
  const folder = join(dir, '.lock');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const deadline = performance.now() + waitMs + CONTENTION_MS;
  for (let attempt = 0; ; attempt++) {
    const mine = enter(folder, 'holder', process.pid);
    const rival = liveEntries(folder, 'holder').find((entry) => entry.path !== mine);
    const release = (): void => rmSync(mine, { force: true });
    if (!rival) {
      await undoOnFailure(release, () => Promise.all(liveEntries(folder, 'child').map(endOrphan)));
      return { track: (pid) => void enter(folder, 'child', pid), release };
    }
    release();
    if (attempt >= 5 && performance.now() > deadline) {
      throw new Error(`${dir} is in use by process ${rival.pid}; stop that process or choose another directory`);
    }
    if (attempt === 5) onWait?.(rival.pid);
    await sleep(randomInt(10, 150));
  }
}

/** Runs `work`, and `undo` as well if it fails. */
export async function undoOnFailure<T>(undo: () => unknown, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    await undo();
    throw error;
  }
}

function enter(folder: string, role: Role, pid: number): string {
  const path = join(folder, [role, pid, fingerprintOf(pid) ?? 'ended', randomBytes(4).toString('hex')].join('-'));
  writeFileSync(path, '');
  return path;
}

function isAlive({ pid, fingerprint }: Entry): boolean {
  return fingerprintOf(pid) === fingerprint;
}

/** Also deletes the entries of processes that have ended. */
function liveEntries(folder: string, role: Role): Entry[] {
  return readdirSync(folder).flatMap((name) => {
    const [, entryRole, pid, fingerprint] = /^(\w+)-([1-9]\d{0,8})-(\w+)-\w+$/.exec(name) ?? [];
    if (entryRole !== role || !fingerprint) return [];
    const entry = { path: join(folder, name), pid: Number(pid), fingerprint };
    if (isAlive(entry)) return [entry];
    rmSync(entry.path, { force: true });
    return [];
  });
}

/** The orphan's guard process normally ends it. The signal covers the case that the guard was killed too. */
async function endOrphan(orphan: Entry): Promise<void> {
  for (const signal of ['SIGQUIT', 'SIGKILL']) {
    try {
      if (isAlive(orphan)) process.kill(orphan.pid, signal);
    } catch (error) {
      if (!hasCode(error, 'ESRCH')) throw error;
    }
    if (await waitUntil(() => !isAlive(orphan), ORPHAN_GRACE_MS)) return;
  }
  throw new Error(`process ${orphan.pid}, left by an earlier run, does not end`);
}
