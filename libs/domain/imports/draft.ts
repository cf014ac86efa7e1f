import {
  type ErrorCode,
  HostledgerError,
  type HostSpec,
  type ImportConflict,
  type ImportEntry,
  type ImportOutcome,
  type Resolved,
} from '#contracts';
import type { HostRecord } from '../model/records.js';

export interface StagedEntry extends ImportEntry {
  /** What the BMC's names stood for when it was staged. */
  resolved?: Resolved;
  /** Kept from the check that runs before the lock is taken, and good while the host and the pool are the same. */
  described?: { from: HostSpec | undefined; poolId: string; spec: HostSpec };
}

/** What an import means to do with one entry. */
export interface Draft {
  entry: StagedEntry;
  hostId: string;
  /** Absent for a new host. */
  known: HostRecord | undefined;
  /** The known host's own, if nothing differs. Absent if the entry describes no valid host. */
  spec?: HostSpec;
  /** Why it must not be Available afterwards. */
  unwipedRisk?: string;
  adopted?: ImportOutcome['adopted'];
  refusal?: { code: ErrorCode; messages: string[]; conflicts: ImportConflict[] };
}

export function refuse(draft: Draft, code: ErrorCode, message: string, conflict?: ImportConflict): void {
  draft.refusal ??= { code, messages: [], conflicts: [] };
  draft.refusal.messages.push(message);
  if (conflict) draft.refusal.conflicts.push(conflict);
}

/** Turns a refusal into the draft's own, so that the other entries are still checked. */
export function attempt(draft: Draft, check: () => void): void {
  try {
    check();
  } catch (error) {
    if (!(error instanceof HostledgerError)) throw error;
    refuse(draft, error.code, error.message);
  }
}

export const isAccepted = (draft: Draft): draft is Draft & { spec: HostSpec } =>
  draft.spec !== undefined && draft.refusal === undefined;

/** Where another entry stands, as seen from this one. */
export function whereIs({ file, line }: ImportEntry, from: ImportEntry): string {
  if (line === undefined) return file ?? 'in this import';
  return file === from.file ? `line ${line}` : `${file}, line ${line}`;
}
