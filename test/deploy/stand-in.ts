import { join } from 'node:path';
import { freePort, startProcess } from '#devstack';
import { read } from '../docs/markdown.js';
import { type Environment, run, type Shell } from './shell.js';

export const entryPoint: string[] = JSON.parse(/^ENTRYPOINT (.*)/m.exec(read('deploy/Dockerfile'))![1]!);

/** What a container would run, and the local paths that stand for its mounts. */
export interface Container {
  name: string;
  command: string[];
  env: Record<string, string>;
  mounts: Record<string, string>;
}

/** A free port for each of those that containers listen on. */
export const sparePorts = async (...ports: number[]): Promise<Record<string, string>> =>
  Object.fromEntries(await Promise.all(ports.map(async (port) => [port, String(await freePort())])));

/** Runs a container's command as a local process. Only `addresses` and the paths of its mounts are changed. */
export function standIn(shell: Shell, container: Container, addresses: Record<string, string>, more: Environment = {}) {
  const swaps = { '0.0.0.0': '127.0.0.1', ...addresses, ...container.mounts };
  const words = Object.keys(swaps)
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replaceAll('.', '\\.'));
  const pattern = new RegExp(`(?<!\\w)(${words.join('|')})(?!\\w)`, 'g');
  const local = (text: string): string => text.replace(pattern, (word) => swaps[word]);
  const settings = Object.entries(container.env).map(([name, value]) => [name, local(value)]);
  const options = { cwd: shell.dir, env: { ...shell.env, ...Object.fromEntries(settings), ...more } };
  const exec = (command: string[]) => run(command.map(local), options);
  const [command, ...args] = container.command.map(local);
  return {
    local,
    exec,
    run: () => exec(container.command),
    start: (ready: () => Promise<boolean>) =>
      startProcess({
        ...options,
        name: container.name,
        command: command!,
        args,
        logFile: join(shell.dir, `${container.name}.log`),
        ready,
      }),
  };
}
