import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { messageOf } from '../processes/failure.js';
import { lockDirectory, type DirectoryLock } from '../processes/lock.js';
import { runProcess } from '../processes/process.js';
import { unpackWithApt, type Run } from './apt.js';
import { catalog, settingFor, type Bundle, type ProgramName } from './catalog.js';
import { findProgram, searchFor } from './find.js';
import { bundlePaths, isExecutable, onPath } from './paths.js';

export interface EnsureOptions {
  onProgress?: (message: string) => void;
}

/** The program is not on this machine and could not be installed. The message says what to install. */
export class MissingProgramError extends Error {
  override readonly name = 'MissingProgramError';

  constructor(
    readonly program: ProgramName,
    reasons: string[],
  ) {
    const { bundle, minimum } = catalog[program];
    const ways = [
      bundle.apt && `apt-get install ${bundle.apt.packages.join(' ')}`,
      bundle.conda && `micromamba install -c conda-forge ${bundle.conda.map((spec) => `'${spec}'`).join(' ')}`,
      bundle.brew && `brew install ${bundle.brew.join(' ')}`,
    ].filter((way) => way !== undefined);
    super(
      [
        `${program}${minimum ? ` ${minimum.join('.')} or later` : ''} is needed and was not found. Install it with:`,
        ...ways.map((way, index) => `  ${index ? 'or ' : ''}${way}`),
        `or set ${settingFor(program)} to its path.`,
        ...reasons,
      ].join('\n'),
    );
  }
}

interface Installer {
  name: string;
  install(run: Run): Promise<void>;
}

const INSTALL_WAIT_MS = 30 * 60_000;

/** The path of the program, which is installed into the cache first if it is nowhere to be found. */
export async function ensureProgram(name: ProgramName, { onProgress }: EnsureOptions = {}): Promise<string> {
  const { path, rejected } = await searchFor(name);
  if (path) return path;
  const installers = installersFor(catalog[name].bundle);
  if (installers.length === 0) throw new MissingProgramError(name, rejected);
  const lock = await lockBundle(name, onProgress);
  try {
    return (await findProgram(name)) ?? (await install(name, installers, lock, onProgress));
  } finally {
    lock.release();
  }
}

async function lockBundle(name: ProgramName, onProgress: EnsureOptions['onProgress']): Promise<DirectoryLock> {
  const { home } = bundlePaths(catalog[name].bundle);
  try {
    // Whatever the umask, the user that Postgres runs as has to get through the folders that we make.
    for (const dir of [dirname(home), home]) if (mkdirSync(dir, { recursive: true })) chmodSync(dir, 0o755);
    return await lockDirectory(home, {
      waitMs: INSTALL_WAIT_MS,
      onWait: (pid) => onProgress?.(`Waiting for process ${pid} to install ${name}`),
    });
  } catch (error) {
    throw new MissingProgramError(name, [`The cache cannot be used (see HOSTLEDGER_CACHE_DIR): ${messageOf(error)}`]);
  }
}

async function install(
  name: ProgramName,
  installers: Installer[],
  lock: DirectoryLock,
  onProgress: EnsureOptions['onProgress'],
): Promise<string> {
  const { home, prefix, marker } = bundlePaths(catalog[name].bundle);
  const logFile = join(home, 'install.log');
  const downloads = join(home, 'downloads');
  const env = { CONDA_PKGS_DIRS: downloads, MAMBA_ROOT_PREFIX: downloads, HOMEBREW_NO_AUTO_UPDATE: '1' };
  const run: Run = (command, args) => runProcess({ name: basename(command), command, args, env, logFile, lock });
  const reasons = new Set<string>();
  for (const installer of installers) {
    onProgress?.(`Installing ${name} with ${installer.name} (log: ${logFile})`);
    // Packages embed their install prefix, so they are installed in place. The marker shows that an install finished.
    for (const path of [marker, prefix]) rmSync(path, { recursive: true, force: true });
    try {
      await installer.install(run);
      mkdirSync(prefix, { recursive: true });
      await run('/bin/chmod', ['-R', 'a+rX,go-w,ug-s', prefix]);
      writeFileSync(marker, `${installer.name}\n`);
      const { path, rejected } = await searchFor(name);
      if (path) return path;
      for (const reason of [...rejected, `${installer.name} brought no usable ${name}`]) reasons.add(reason);
    } catch (error) {
      reasons.add(messageOf(error));
    } finally {
      rmSync(downloads, { recursive: true, force: true });
    }
  }
  throw new MissingProgramError(name, [...reasons]);
}

function installersFor(bundle: Bundle): Installer[] {
  const { apt, conda, brew } = bundle;
  const { prefix } = bundlePaths(bundle);
  const installers: Installer[] = [];
  if (apt && onPath('apt-get') && onPath('dpkg')) {
    installers.push({ name: 'apt-get', install: (run) => unpackWithApt(apt, prefix, run) });
  }
  // An activated conda is a shell function, and leaves its path in a variable.
  const condaPath = [
    ...['micromamba', 'mamba', 'conda'].map(onPath),
    process.env.MAMBA_EXE,
    process.env.CONDA_EXE,
  ].find((path) => path && isExecutable(path));
  if (conda && condaPath) {
    const args = ['create', '--yes', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge', ...conda];
    installers.push({ name: basename(condaPath), install: (run) => run(condaPath, args) });
  }
  if (brew && onPath('brew')) installers.push({ name: 'brew', install: (run) => run('brew', ['install', ...brew]) });
  return installers;
}
