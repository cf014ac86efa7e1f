import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Bundle } from './catalog.js';
import { expand } from './paths.js';

export type Run = (command: string, args: string[]) => Promise<void>;

/** These must match the system's dynamic loader, so the system's own copies stay in use. */
const SYSTEM_PACKAGES = /^(libc6|libc-bin)_/;

const LIBRARY_PLACES = ['usr/lib/*-linux-gnu', 'lib/*-linux-gnu', 'usr/lib/*-linux-gnu/pulseaudio'];

/** Unpacks packages, and whatever they need that the system lacks, into `prefix`. Needs no root and changes nothing else. */
export async function unpackWithApt(apt: NonNullable<Bundle['apt']>, prefix: string, run: Run): Promise<void> {
  const work = join(prefix, 'apt');
  const archives = join(work, 'archives');
  const lists = join(work, 'lists');
  for (const dir of [archives, lists]) mkdirSync(join(dir, 'partial'), { recursive: true });
  // Turn off the system's apt hooks, which would change system folders.
  const noHooks = join(work, 'apt.conf');
  const hooks = ['Pre-Invoke', 'Post-Invoke', 'Post-Invoke-Success'];
  writeFileSync(noHooks, hooks.map((hook) => `#clear APT::Update::${hook};\n`).join(''));

  const aptGet = (options: string[], args: string[]): Promise<void> => {
    const all = ['Debug::NoLocking=1', `Dir::Cache=${work}`, `Dir::Cache::archives=${archives}`, `Dir::Log=${work}`];
    return run('apt-get', ['-q', '-c', noHooks, ...[...all, ...options].flatMap((option) => ['-o', option]), ...args]);
  };
  const download = ['install', '--download-only', '--reinstall', '--no-install-recommends', '--yes', ...apt.packages];
  try {
    await aptGet([], download);
  } catch {
    // The system's lists are empty or name files that the mirror has dropped.
    const privateLists = [`Dir::State::lists=${lists}`];
    await aptGet(privateLists, ['update']);
    await aptGet(privateLists, download);
  }
  for (const file of readdirSync(archives)) {
    if (file.endsWith('.deb') && !SYSTEM_PACKAGES.test(file)) await run('dpkg', ['-x', join(archives, file), prefix]);
  }
  rmSync(work, { recursive: true });
  writeLaunchers(prefix, apt.programs);
}

/**
 * Writes a wrapper in `bin` for each program. It sets the library path, so that callers need only the wrapper's path.
 */
function writeLaunchers(prefix: string, programs: string[]): void {
  const libraries = LIBRARY_PLACES.flatMap((place) => expand(prefix, place)).join(':');
  const setting = libraries && `export LD_LIBRARY_PATH=${quoted(libraries)}\${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}\n`;
  mkdirSync(join(prefix, 'bin'), { recursive: true });
  for (const program of programs.flatMap((pattern) => expand(prefix, pattern))) {
    const launcher = join(prefix, 'bin', basename(program));
    writeFileSync(launcher, `#!/bin/sh\n${setting}exec ${quoted(program)} "$@"\n`, { mode: 0o755 });
  }
}

function quoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
