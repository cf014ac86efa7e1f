import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/**
 * Call at the top of a test file; the result makes a new empty directory each time it is called. All are removed when
 * the file is done, after any `afterAll` that was declared later has stopped its servers.
 */
export function tempDirs(): () => string {
  const dirs: string[] = [];
  afterAll(() => {
    for (const dir of dirs) rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  });
  return () => {
    const dir = mkdtempSync(join(tmpdir(), 'hostledger-'));
    dirs.push(dir);
    return dir;
  };
}
