import type { SetupItem } from '#contracts';

/**
 * The pages of a setup can come from different moments, and a tenant that keeps editing a class must not keep the agent
 * from ever finishing. Classes come before moves, so a move can be newer than its classes. Such a move is left for the
 * next reading, or the agent would report a step that it has not seen the classes of.
 */
export function withoutMovesAhead(items: SetupItem[]): SetupItem[] {
  const shown = new Set(
    items.flatMap((item) => (item.kind === 'class' ? `${item.class.namespace} ${item.class.id}` : [])),
  );
  return items.filter((item) => {
    if (item.kind !== 'move') return true;
    const isShown = (id: string): boolean => shown.has(`${item.namespace} ${id}`);
    if (item.side === 'target') return item.phase !== 'Copying' || item.classIds.every(isShown);
    return item.phase !== 'Clearing' || !item.classIds.some(isShown);
  });
}
