import { execFile } from 'node:child_process';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { hasCode, lastLines, messageOf } from '../processes/failure.js';
import { unprivilegedUser } from '../processes/user.js';
import { catalog, settingFor, type Program, type ProgramName } from './catalog.js';
import { bundlePaths, expand, isExecutable, pathDirectories } from './paths.js';

export interface Search {
  path?: string;
  /** Copies that were found but are unusable, each with the reason. */
  rejected: string[];
}

const HOMEBREW_PREFIXES = ['/opt/homebrew', '/usr/local', '/home/linuxbrew/.linuxbrew'];

const verifiedPaths = new Set<string>();

/** The path of a working, recent enough copy of the program. Installs nothing. A wrong setting is an error. */
export async function findProgram(name: ProgramName): Promise<string | undefined> {
  return (await searchFor(name)).path;
}

export async function searchFor(name: ProgramName): Promise<Search> {
  const program = catalog[name];
  const setting = process.env[settingFor(name)];
  if (setting) return { path: await fromSetting(name, resolve(setting)), rejected: [] };

  const names = [name, ...(program.otherNames ?? [])];
  const candidates = directoriesFor(name)
    .flatMap((dir) => names.map((fileName) => join(dir, fileName)))
    .filter(isExecutable)
    .map((path) => besideCompanions(program, path));
  const rejected: string[] = [];
  for (const path of new Set(candidates)) {
    const fault = await problemOf(name, path);
    if (!fault) return { path, rejected };
    rejected.push(`${path} ${fault}`);
  }
  return { rejected };
}

async function fromSetting(name: ProgramName, setting: string): Promise<string> {
  const given = existsSync(setting) && statSync(setting).isDirectory() ? join(setting, name) : setting;
  const refusal = (fault: string): Error => new Error(`${settingFor(name)} names ${given}, which ${fault}`);
  if (!isExecutable(given)) throw refusal('is not an executable file');
  const path = besideCompanions(catalog[name], given);
  const fault = await problemOf(name, path);
  if (fault) throw refusal(fault);
  return path;
}

function directoriesFor(name: ProgramName): string[] {
  const { places = [], bundle } = catalog[name];
  const { HOMEBREW_PREFIX, KUBEBUILDER_ASSETS } = process.env;
  const { prefix, marker } = bundlePaths(bundle);
  const kegs = (bundle.brew ?? []).map((formula) => `opt/${formula.replace(/@.*/, '')}*/bin`);
  return [
    ...pathDirectories(),
    ...['/usr/bin', '/usr/sbin', ...places].flatMap((place) => expand('/', place)),
    ...(HOMEBREW_PREFIX ? [HOMEBREW_PREFIX] : HOMEBREW_PREFIXES).flatMap((brew) =>
      ['bin', ...kegs].flatMap((place) => expand(brew, place)),
    ),
    ...(KUBEBUILDER_ASSETS ? [resolve(KUBEBUILDER_ASSETS)] : []),
    ...(existsSync(marker) ? [join(prefix, 'bin')] : []),
  ];
}

/** A symlink on PATH often lacks its companion programs, which are beside its target. */
function besideCompanions({ companions }: Program, path: string): string {
  return companions ? realpathSync(path) : path;
}

async function problemOf(name: ProgramName, path: string): Promise<string | undefined> {
  const key = `${name} ${path}`;
  if (verifiedPaths.has(key)) return undefined;
  const { companions = [], versionArgs, minimum, refusesRoot } = catalog[name];
  const absent = companions.find((companion) => !isExecutable(join(dirname(path), companion)));
  if (absent) return `has no ${absent} beside it`;

  const user = refusesRoot ? unprivilegedUser() : undefined;
  let answer: string;
  try {
    answer = (await promisify(execFile)(path, versionArgs, { cwd: '/', timeout: 60_000, ...user })).stdout;
  } catch (error) {
    if (user && hasCode(error, 'EACCES')) return 'is out of reach of the user "nobody", who runs it in place of root';
    return `does not run: ${lastLines(messageOf(error), 1)}`;
  }
  const fault = minimum && versionProblem(answer, minimum);
  if (!fault) verifiedPaths.add(key);
  return fault;
}

function versionProblem(answer: string, minimum: [number, number]): string | undefined {
  const [, major, minor = '0'] = /(\d+)(?:\.(\d+)|beta|rc|devel)/.exec(answer) ?? [];
  if (!major) return 'does not tell its version';
  if ((Number(major) - minimum[0] || Number(minor) - minimum[1]) < 0) {
    return `is version ${major}.${minor}; ${minimum.join('.')} or later is needed`;
  }
  return undefined;
}
