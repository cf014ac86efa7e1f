import type { Change, Kind, RecordOf } from '#domain';
import type { Entry, Written } from './projection.js';

/** What one event did to one record. */
export interface RecordChange<K extends Kind> extends Change<RecordOf<K>> {
  event: Entry['event'];
}

/** The changes to records of one kind that `matters` picks, in order. */
export function changesOf<K extends Kind>(
  { entries }: Written,
  kind: K,
  matters: (change: Change<RecordOf<K>>) => boolean,
): RecordChange<K>[] {
  const isOfKind = (change: Change): change is Change<RecordOf<K>> => change.after.kind === kind;
  const found: RecordChange<K>[] = [];
  for (const { event, changes } of entries) {
    for (const change of changes) {
      if (isOfKind(change) && matters(change)) found.push({ event, before: change.before, after: change.after });
    }
  }
  return found;
}
