import type { TableDifference, Trust, Verdict } from '#ledger';
import { counted } from '../output/text.js';

export function differenceLines({ table, missing, unexpected, position, example }: TableDifference): string[] {
  const from = position === undefined ? '' : `, the first about position ${position}`;
  return [`  ${table}: ${counted(missing, 'row')} missing and ${unexpected} unexpected${from}`, `    ${example}`];
}

function trustLines({ head, signedUpTo }: Verdict, { checkpoints = [], publicKey }: Trust): string[] {
  if (checkpoints.length === 0) return ['No checkpoint was given, so a cut tail or a rewritten chain could go unseen.'];
  const unsigned = head.position - signedUpTo;
  return [
    `Events up to ${signedUpTo} are as they were signed for, in ${counted(checkpoints.length, 'checkpoint')}` +
      (unsigned > 0 ? `; none covers the last ${unsigned}.` : '.'),
    ...(publicKey ? [] : ['No public key was given, so the checkpoints were trusted to name their own.']),
  ];
}

/** Says what was found, and also what could not be checked. */
export function verdictLines(verdict: Verdict, trust: Trust): string[] {
  const { head, broken, tables } = verdict;
  if (broken) return [`FAILED at position ${broken.position}: ${broken.problem}.`];
  const whole = `chain of ${counted(head.position, 'event')} is whole, and ends in ${head.hash}.`;
  if (tables?.length) {
    return [
      'FAILED: read tables disagree with the events. To remake them, run: hostledger ledger rebuild',
      ...tables.flatMap(differenceLines),
      `The ${whole}`,
    ];
  }
  return [
    `OK: the ${whole}`,
    tables ? 'The read tables agree with the events.' : 'The read tables were not checked: that needs the database.',
    ...trustLines(verdict, trust),
  ];
}
