import type { Command } from 'commander';
import type { Input } from '#client';
import type { Host, HostSelection } from '#contracts';
import { confirm, type Confirmable, shouldAsk, someNames } from '../command/confirm.js';
import { UsageError } from '../errors.js';
import { DRY_RUN, IF_VERSION, SELECTOR } from '../input/flags.js';
import { refOf } from '../input/values.js';
import { selectionNotes } from './views.js';

type Selecting = Pick<Input<'hosts.retire'>, 'selector' | 'pool' | 'dryRun' | 'ifCount'>;

export const withSelection = (command: Command): Command =>
  command
    .option(...SELECTOR)
    .option('--pool <name>', 'All hosts of this pool, or those of it that the selector matches')
    .option(...DRY_RUN)
    .option(...IF_VERSION);

export function chosen(name: string | undefined, { selector, pool }: Selecting): Input<'hosts.get'> {
  if ((name === undefined) === ((selector ?? pool) === undefined)) {
    throw new UsageError("give either a host's name, or --selector or --pool");
  }
  return name === undefined ? {} : refOf(name);
}

/**
 * Sends a request for one host or many. At a terminal it first tries it as a dry run, and asks if that affects several
 * hosts. The real request is then refused if their number has changed meanwhile.
 */
export async function afterAsking<F extends Selecting & Confirmable>(
  name: string | undefined,
  { yes, ...flags }: F,
  send: (input: Omit<F, 'yes'> & Selecting) => Promise<Host | HostSelection>,
  announce: (hosts: string) => string,
): Promise<Host | HostSelection> {
  const input = { ...flags, ...chosen(name, flags) };
  if (name !== undefined || !shouldAsk({ yes, dryRun: flags.dryRun })) return send(input);
  const preview = await send({ ...input, dryRun: true });
  if ('id' in preview) return send(input);
  const { count, names } = preview;
  if (count > 1) await confirm([announce(`${count} hosts`), someNames(names, count), ...selectionNotes(preview)]);
  return send({ ...input, ifCount: count });
}
