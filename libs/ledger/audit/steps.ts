import type { Change, Kind, RecordOf } from '#domain';
import type { Entry, Written } from '../tables/projection.js';

/** What one event did to one record. */
export interface Step<K extends Kind> extends Change<RecordOf<K>> {
  event: Entry['event'];
}

/** The changes to records of one kind that `matters` picks, in order. */
export function stepsOf<K extends Kind>(
  { entries }: Written,
  kind: K,
  matters: (change: Change<RecordOf<K>>) => boolean,
): Step<K>[] {
  const isOfKind = (change: Change): change is Change<RecordOf<K>> => change.after.kind === kind;
  const steps: Step<K>[] = [];
  for (const { event, changes } of entries) {
    for (const change of changes) {
      if (isOfKind(change) && matters(change)) steps.push({ event, before: change.before, after: change.after });
    }
  }
  return steps;
}
