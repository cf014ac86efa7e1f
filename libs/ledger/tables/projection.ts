import type { CurrentEvent, DomainEvent } from '#contracts';
import { type Change, type HostRecord, type Kind, liveSpec, type RecordOf, subjectsOf } from '#domain';
import type { Statement } from '../database/statement.js';

/** An event with the records that it changed. Thousands are kept until they are projected, so it has only what tables need. */
export interface Entry {
  event: Pick<CurrentEvent, 'position' | 'at' | 'type'>;
  changes: readonly Change[];
  subjects: readonly string[];
}

export const entryOf = (
  event: DomainEvent,
  { position, at }: Pick<CurrentEvent, 'position' | 'at'>,
  changes: readonly Change[],
): Entry => ({ event: { position, at, type: event.type }, changes, subjects: subjectsOf(event, changes) });

/** What one event did to one record. */
export interface RecordChange<K extends Kind> extends Change<RecordOf<K>> {
  event: Entry['event'];
}

/** Consecutive entries that end where a transaction did. */
export interface Written {
  entries: readonly Entry[];
  /** Their effect on each record. */
  net: readonly Change[];
  hosts: readonly RecordChange<'host'>[];
  /** Of those, the ones that describe a host anew. */
  described: readonly RecordChange<'host'>[];
  claims: readonly RecordChange<'claim'>[];
}

/** Tables that follow from the events. The writer and `ledger rebuild` run the same statements, on unqualified names. */
export interface Projection {
  /** For each table, the columns to compare: equal events give equal rows there, however they were batched. */
  tables: Record<string, string>;
  /** Lazy, with little work between two statements: the writer's lock is lost if it is silent for long. */
  statements: (written: Written) => Iterable<Statement>;
}

export const hasNewDescription = ({ before, after }: Change<HostRecord>): boolean =>
  liveSpec(before) !== liveSpec(after);

/** It sorts the changes in one pass, since thousands of entries do not fit the processor's cache. */
export function writtenOf(entries: readonly Entry[], only?: Kind): Written {
  const net = new Map<string, Change>();
  const hosts: RecordChange<'host'>[] = [];
  const described: RecordChange<'host'>[] = [];
  const claims: RecordChange<'claim'>[] = [];
  for (const { event, changes } of entries) {
    for (const { before, after } of changes) {
      if (only && after.kind !== only) continue;
      const known = net.get(after.id);
      if (known) known.after = after;
      else net.set(after.id, { before, after });
      // A record keeps its kind.
      if (after.kind === 'claim') claims.push({ event, before: before as typeof after | undefined, after });
      if (after.kind !== 'host') continue;
      const change = { event, before: before as typeof after | undefined, after };
      hosts.push(change);
      if (hasNewDescription(change)) described.push(change);
    }
  }
  return { entries, net: [...net.values()], hosts, described, claims };
}

export const netHostChanges = ({ net }: Written): Change<HostRecord>[] =>
  net.filter((change): change is Change<HostRecord> => change.after.kind === 'host');
