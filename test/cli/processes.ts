import { execFileSync } from 'node:child_process';

/** Every process but those that have ended and wait to be reaped. */
function processes() {
  const lines = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' }).trim().split('\n');
  return lines
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state?.startsWith('Z'))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

export function descendantsOf(root: number, all = processes()): number[] {
  return all.filter(({ parent }) => parent === root).flatMap(({ pid }) => [pid, ...descendantsOf(pid, all)]);
}

export const stillRunning = (pids: number[]): number[] =>
  processes().flatMap(({ pid }) => (pids.includes(pid) ? pid : []));
