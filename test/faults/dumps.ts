import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Postgres } from '#devstack';

/** Runs one of Postgres's own programs, such as `pg_dump`, and gives its output. */
export async function pgProgram({ binDir }: Postgres, name: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(join(binDir, name), args, { maxBuffer: 2 ** 28 })).stdout;
}
