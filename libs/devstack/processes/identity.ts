import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { hasCode } from './failure.js';

export const hasProcFs = existsSync('/proc/self/stat');

/** Distinguishes a process from others that reuse its id. Undefined once it has ended, even if it is not yet reaped. */
export function fingerprintOf(pid: number): string | undefined {
  const startTime = hasProcFs ? startTimeFromProcFs(pid) : startTimeFromPs(pid);
  return startTime && createHash('sha256').update(startTime).digest('hex').slice(0, 16);
}

function startTimeFromProcFs(pid: number): string | undefined {
  let stat: string;
  try {
    stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ESRCH')) return undefined;
    throw error;
  }
  // The command's name may hold spaces and brackets, so fields are counted from its end.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (fields[0] === 'Z') return undefined;
  const bootId = '/proc/sys/kernel/random/boot_id';
  return `${existsSync(bootId) ? readFileSync(bootId, 'utf8') : ''} ${fields[19]}`;
}

function startTimeFromPs(pid: number): string | undefined {
  const { stdout, error } = spawnSync('/bin/ps', ['-o', 'state=', '-o', 'lstart=', '-p', String(pid)], {
    encoding: 'utf8',
    env: { LC_ALL: 'C', TZ: 'UTC' },
  });
  if (error) throw error;
  const [state, ...started] = stdout.trim().split(/\s+/);
  return !state || state.startsWith('Z') ? undefined : started.join(' ');
}
