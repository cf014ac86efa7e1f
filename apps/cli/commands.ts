import type { Command } from 'commander';

export interface Entry {
  summary: string;
  group: string;
  /** Loaded only when this command is named. Each adds verbs or flags, and loads heavy code only in an action. */
  modules: (() => Promise<{ define(command: Command): void }>)[];
}

const FLEET = 'The fleet:';

/** The first word of every command, in the order of the help. */
export const commands: Record<string, Entry> = {
  host: {
    summary: 'Register, list and look after machines',
    group: FLEET,
    modules: [() => import('./hosts/reading.js')],
  },
};
