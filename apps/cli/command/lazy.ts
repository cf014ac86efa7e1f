import type { Command } from 'commander';

export type ModuleLoader = () => Promise<{ define(command: Command): void }>;

const unloaded = new WeakMap<Command, ModuleLoader[]>();

/** Leaves a command's verbs and flags undefined until `load`, so that each run imports only what it needs. */
export function defineLazily(command: Command, modules: readonly ModuleLoader[]): void {
  unloaded.set(command, [...modules]);
}

/** Gives a command its verbs and flags: all of them, or no more than it takes to find `verb`. */
export async function load(command: Command, verb?: string): Promise<void> {
  const modules = unloaded.get(command) ?? [];
  while (!command.commands.some((one) => one.name() === verb)) {
    const module = modules.shift();
    if (!module) return;
    (await module()).define(command);
  }
}
