import { accessSync, constants, existsSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import { isRoot } from '../processes/user.js';
import type { Bundle } from './catalog.js';

function cacheDirectory(): string {
  const { HOSTLEDGER_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  if (HOSTLEDGER_CACHE_DIR) return resolve(HOSTLEDGER_CACHE_DIR);
  // Root's home is closed to the user that Postgres runs as.
  if (isRoot) return '/var/cache/hostledger';
  return join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'hostledger');
}

/** Where a bundle lives. It counts as installed only once `marker` exists. */
export function bundlePaths({ name }: Bundle): { home: string; prefix: string; marker: string } {
  const home = join(cacheDirectory(), `${name}-${process.platform}-${process.arch}`);
  return { home, prefix: join(home, 'files'), marker: join(home, 'installed') };
}

export function pathDirectories(): string[] {
  return (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function onPath(name: string): string | undefined {
  return pathDirectories()
    .map((dir) => join(dir, name))
    .find(isExecutable);
}

/** The existing paths under `root` that match `pattern`, with one `*` a segment at most; highest version first. */
export function expand(root: string, pattern: string): string[] {
  return pattern.split('/').reduce((dirs, segment) => dirs.flatMap((dir) => matching(dir, segment)), [root]);
}

function matching(dir: string, segment: string): string[] {
  const [start = '', end] = segment.split('*');
  if (end === undefined) return [join(dir, segment)].filter(existsSync);
  try {
    return readdirSync(dir)
      .filter((name) => name.startsWith(start) && name.endsWith(end))
      .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
      .map((name) => join(dir, name));
  } catch {
    return [];
  }
}
