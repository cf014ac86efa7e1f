import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { ensureProgram, findProgram, MissingProgramError } from '../index.js';
import { tempDirs } from '../testing/index.js';
import { writeShellScript } from '../testing/scripts.js';

// The program under search is one that Debian does not ship, so the machine's own folders do not interfere.
const NAME = 'kube-controller-manager';
const SETTING = 'HOSTLEDGER_KUBE_CONTROLLER_MANAGER_BIN';
const tempDir = tempDirs();
let dir: string;

const program = (folder: string, version: string) =>
  writeShellScript(join(dir, folder, NAME), `echo Kubernetes v${version}`);

/** A package manager that notes its calls, delivers the program and then runs `ending`. */
const micromamba = (ending: string) =>
  writeShellScript(
    join(dir, 'first', 'micromamba'),
    `PATH=/usr/bin:/bin; echo "$@" >> ${dir}/calls; mkdir -p "$4/bin"; cp ${program('package', '1.33.0')} "$4/bin"; ${ending}`,
  );

beforeEach(() => {
  dir = tempDir();
  vi.stubEnv('PATH', `${dir}/first:${dir}/second`);
  vi.stubEnv('HOSTLEDGER_CACHE_DIR', join(dir, 'cache'));
  vi.stubEnv('HOMEBREW_PREFIX', join(dir, 'brew'));
  vi.stubEnv('KUBEBUILDER_ASSETS', join(dir, 'assets'));
  for (const name of [SETTING, 'MAMBA_EXE', 'CONDA_EXE']) vi.stubEnv(name, '');
});
afterEach(() => void vi.unstubAllEnvs());

it('prefers the setting, then PATH, then Homebrew, then KUBEBUILDER_ASSETS', async () => {
  expect(await findProgram(NAME)).toBeUndefined();
  for (const folder of ['assets', 'brew/bin', 'second', 'first']) {
    const path = program(folder, '1.30.0');
    expect(await findProgram(NAME)).toBe(path);
  }
  const chosen = program('chosen', '2.0.0');
  for (const setting of [chosen, join(dir, 'chosen')]) {
    vi.stubEnv(SETTING, setting);
    expect(await findProgram(NAME)).toBe(chosen);
  }
});

it('passes over copies that are old or broken, and says so when nothing is left', async () => {
  program('first', '1.9.11');
  writeShellScript(join(dir, 'second', NAME), 'echo libfoo.so not found >&2; exit 127');
  const error = await ensureProgram(NAME).catch((error) => error);
  expect(error).toBeInstanceOf(MissingProgramError);
  for (const part of ['kubernetes-server', SETTING, 'is version 1.9; 1.30 or later', 'libfoo.so not found']) {
    expect(error.message).toContain(part);
  }
  const good = program('assets', '1.31.0');
  expect(await ensureProgram(NAME)).toBe(good);
});

it('refuses a wrong setting instead of using another copy', async () => {
  program('first', '1.33.0');
  vi.stubEnv(SETTING, join(dir, 'typo'));
  await expect(findProgram(NAME)).rejects.toThrow(`${SETTING} names ${dir}/typo, which is not an executable file`);
});

it('installs once, from conda-forge alone, when several ask together', async () => {
  micromamba('true');
  const paths = await Promise.all([1, 2, 3].map(() => ensureProgram(NAME)));
  expect(new Set(paths).size).toBe(1);
  expect(paths[0]).toContain(join(dir, 'cache'));
  expect(readFileSync(join(dir, 'calls'), 'utf8')).toMatch(
    /^create .* --override-channels --channel conda-forge .*\n$/,
  );
});

it('never uses what a failed install left behind', async () => {
  micromamba('echo disk full; exit 1');
  await expect(ensureProgram(NAME)).rejects.toThrow(/Install it with[^]*disk full/);
  expect(await findProgram(NAME)).toBeUndefined();
  micromamba('true');
  expect(existsSync(await ensureProgram(NAME))).toBe(true);
});
