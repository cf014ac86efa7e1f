import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const DEFAULT_DATA_DIR = '.hostledger';

export const devFiles = {
  admin: 'admin.json',
  kubeconfig: 'kubeconfig',
  /** For a shell to source. */
  env: 'env',
  /** Holds the process id of a dev that is ready. */
  running: 'dev.pid',
} as const;

/** The admin's config of a dev that runs in this folder, or in one above it. */
export function runningDevConfig(folder: string): string | undefined {
  const dir = join(folder, DEFAULT_DATA_DIR);
  if (isRunning(dir)) return join(dir, devFiles.admin);
  return dirname(folder) === folder ? undefined : runningDevConfig(dirname(folder));
}

function isRunning(dir: string): boolean {
  try {
    const file = join(dir, devFiles.running);
    // A parent folder may be world-writable, so ignore a file that another user owns.
    if (statSync(file).uid !== process.getuid?.()) return false;
    const pid = Number(readFileSync(file, 'utf8'));
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}
