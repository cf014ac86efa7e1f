import type { Move } from '#contracts';
import { place, section } from '../output/cells.js';
import type { Printer } from '../output/print.js';
import type { Column } from '../output/table.js';
import { age, counted } from '../output/text.js';

export const moveColumns: Column<Move>[] = [
  { title: 'id', value: (move) => move.id },
  { title: 'tenant', value: (move) => move.tenant },
  { title: 'from', value: (move) => place(move.from) },
  { title: 'to', value: (move) => place(move.to) },
  { title: 'phase', value: (move) => move.phase },
  { title: 'claims', value: (move) => move.claims.length },
  { title: 'started', value: (move) => move.createdAt, shown: (move) => `${age(move.createdAt)} ago` },
];

export function progressOf({ phase, claims, from, to }: Move): string {
  const part = (step: 'copied' | 'cleared'): string =>
    `${claims.filter((claim) => claim[step]).length} of ${counted(claims.length, 'claim')}`;
  if (phase === 'Copying') return `Copying: ${part('copied')} in ${place(to)}`;
  return phase === 'Clearing' ? `Clearing: ${part('cleared')} gone from ${place(from)}` : phase;
}

export function printMove(print: Printer, move: Move, dryRun?: boolean): Promise<void> {
  const route = `from ${place(move.from)} to ${place(move.to)}`;
  const claims = move.claims.map(({ name }) => name);
  const classes = move.classes.map(
    ({ name, action }) => `${name} (${action === 'move' ? 'moves' : 'is copied, and stays'})`,
  );
  const lines = [
    dryRun
      ? `A move would take ${counted(claims.length, 'claim')} ${route}`
      : `Move ${move.id} ${route} is ${progressOf(move)}`,
    ...(claims.length > 0 ? section('Claims', claims) : []),
    ...(classes.length > 0 ? section('Classes', classes) : []),
  ];
  return print.result(move, { rows: [move], columns: moveColumns, lines });
}
