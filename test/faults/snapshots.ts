import { execFileSync } from 'node:child_process';
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Postgres } from '#devstack';

/** Copies the data of a server that was started in `dir`, as a disk snapshot would. The result puts that copy back. */
export async function takeSnapshot(postgres: Postgres, dir: string): Promise<() => Promise<void>> {
  const data = join(dir, 'postgres', 'data');
  await postgres.crash();
  // Node's own copy would not keep the owner.
  execFileSync('cp', ['-a', data, `${data}.snapshot`]);
  await postgres.start();
  return async () => {
    await postgres.crash();
    rmSync(data, { recursive: true });
    renameSync(`${data}.snapshot`, data);
    await postgres.start();
  };
}
