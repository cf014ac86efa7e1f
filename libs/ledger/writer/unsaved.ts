import type { AnyRecord, Change } from '#domain';
import type { Statement } from '../database/statement.js';
import { storeRecords } from '../tables/records.js';

const MOST_RECORDS = 2000;
const MOST_EVENTS = 20_000;

const isBusy = ({ kind }: AnyRecord): boolean => kind === 'host' || kind === 'claim';

/**
 * The records that have changed since `records` was last brought up to date. Only start-up reads its hosts and claims,
 * and replays the events after it, so under load a host is written once for many changes, and a brief claim never.
 */
export class Unsaved {
  readonly #records = new Map<string, AnyRecord>();

  /** `position` is the one at which the table stands. */
  constructor(public position: number) {}

  note(changes: readonly Change[]): void {
    for (const { after } of changes) this.#records.set(after.id, after);
  }

  /** This replica or another has saved. */
  savedAt(position: number): void {
    if (position <= this.position) return;
    this.position = position;
    for (const record of this.#records.values()) if (record.position <= position) this.#records.delete(record.id);
  }

  /** The other kinds change seldom and are read by SQL, so they are saved at once. */
  isDue(head: number, net: readonly Change[]): boolean {
    return (
      this.#records.size >= MOST_RECORDS ||
      head - this.position >= MOST_EVENTS ||
      !net.every(({ after }) => isBusy(after))
    );
  }

  /** Saves them, together with the changes of a batch that is not yet committed. */
  statements(net: readonly Change[]): Iterable<Statement> {
    const records = new Map(this.#records);
    for (const { after } of net) records.set(after.id, after);
    return storeRecords([...records.values()]);
  }
}
