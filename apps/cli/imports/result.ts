import type { ImportOutcome } from '#contracts';
import type { Inventory, Problem } from '#inventory';

/** What `-o json` prints. In a run that is not committed, the lists say what would be. */
export interface ImportResult {
  created: string[];
  updated: string[];
  unchanged: string[];
  refused: ImportOutcome[];
  committed: boolean;
  /** In a dry run: each new host as it would be stored. */
  hosts?: ImportOutcome['host'][];
  changes: { name: string; field: string; from?: unknown; to?: unknown }[];
  quarantined: { name: string; reason: string }[];
  adopted: ({ name: string } & NonNullable<ImportOutcome['adopted']>)[];
  /** New hosts whose file cannot show use. With any, the import needs `--free` or `--quarantine`. */
  undecided: string[];
  /** Hosts that are no longer in the NetBox list that they came from. They stay as they are. */
  departed: string[];
  unused: Inventory['unused'];
  warnings: string[];
}

const refusalOf = (problem: Problem): ImportOutcome => ({ ...problem, action: 'refused', code: 'Invalid' });

/** Joins what the readers refused with what the broker said, into one line for each host. */
export function allOutcomes({ entries, problems, problemOf }: Inventory, outcomes: ImportOutcome[]): ImportOutcome[] {
  const joined = outcomes.map((outcome, index) => {
    const problem = problemOf.get(entries[index]!);
    // The broker's first reason is only that the entry was marked as unreadable.
    return problem ? { ...outcome, message: outcome.message?.replace(/^[^;]*/, () => problem.message) } : outcome;
  });
  const sent = new Set(problemOf.values());
  const all = [...joined, ...problems.filter((problem) => !sent.has(problem)).map(refusalOf)];
  const files = new Map([...new Set(all.map(({ file }) => file))].map((file, index) => [file, index]));
  return all.sort((a, b) => files.get(a.file)! - files.get(b.file)! || (a.line ?? 0) - (b.line ?? 0));
}

export function resultOf(
  outcomes: ImportOutcome[],
  rest: Pick<ImportResult, 'committed' | 'unused' | 'warnings' | 'undecided' | 'departed'>,
): ImportResult {
  const having = (action: ImportOutcome['action']): ImportOutcome[] => outcomes.filter((one) => one.action === action);
  const names = (action: ImportOutcome['action']): string[] => having(action).map(({ name }) => name);
  const hosts = outcomes.flatMap(({ host }) => host ?? []);
  return {
    created: names('created'),
    updated: names('updated'),
    unchanged: names('unchanged'),
    refused: having('refused'),
    hosts: hosts.length > 0 ? hosts : undefined,
    changes: outcomes.flatMap(({ name, changes = [] }) => changes.map((change) => ({ name, ...change }))),
    quarantined: outcomes.flatMap(({ name, quarantined: reason }) => (reason ? { name, reason } : [])),
    adopted: outcomes.flatMap(({ name, adopted }) => (adopted ? { name, ...adopted } : [])),
    ...rest,
  };
}
