import type { ImportEntry, ImportOutcome, ImportSummary } from '#contracts';
import { USE_UNKNOWN } from '#inventory';
import { someOf } from '../output/cells.js';

interface Sent {
  summary: ImportSummary;
  outcomes: ImportOutcome[];
}

const isUndecided = ({ quarantined }: ImportOutcome): boolean => quarantined === USE_UNKNOWN;

/**
 * Commits only if no machine of unknown use would enter the ledger. Such entries ask for a quarantine, so a dry run
 * tells which are new, and one that becomes new before the commit still does not arrive free.
 */
export async function uploadIfDecided(
  entries: ImportEntry[],
  dryRun: boolean,
  upload: (dryRun: boolean) => Promise<Sent>,
): Promise<Sent & { undecided: string[] }> {
  if (!entries.some(({ quarantine }) => quarantine === USE_UNKNOWN))
    return { ...(await upload(dryRun)), undecided: [] };
  const { summary, outcomes } = await upload(true);
  const undecided = outcomes.filter(isUndecided).map(({ name }) => name);
  if (!dryRun && undecided.length === 0) return { ...(await upload(false)), undecided };
  const shown = outcomes.map((outcome) => (isUndecided(outcome) ? { ...outcome, quarantined: undefined } : outcome));
  return { summary, outcomes: shown, undecided };
}

export const explainChoice = (names: string[]): string[] => [
  `the file describes the machines of some cluster, and cannot show whether these are running: ${someOf(names)}. Add one of:`,
  '  --free               if they are idle. They arrive Available, so a tenant can claim them and wipe their disks',
  '  --quarantine REASON  if any may be running. Then hand each to its user with `claim adopt`, or have it cleaned with `host restore`',
];
