import type { ImportOutcome } from '#contracts';
import { isFields } from '../input/fields.js';
import type { Column } from '../output/table.js';
import { counted } from '../output/text.js';
import type { ImportResult } from './result.js';

/** How many accepted hosts are listed. A dry run and `-o wide` list them all. */
const SHOWN = 20;

const shown = (value: unknown): string =>
  value === undefined ? '(none)' : typeof value === 'string' ? value : JSON.stringify(value);
const changesOf = ({ changes = [] }: ImportOutcome): string[] =>
  changes.map(({ field, from, to }) => `${field}: ${shown(from)} -> ${shown(to)}`);

/** A new host's fields, named as those of a change are. */
const fieldsOf = ({ host }: ImportOutcome): string[] =>
  Object.entries(host ?? {}).flatMap(([field, value]) => {
    if (field === 'name') return [];
    if (!isFields(value)) return `${field}: ${shown(value)}`;
    return Object.entries(value).map(([key, inner]) => `${field}.${key}: ${shown(inner)}`);
  });

function remarkOf({ quarantined, adopted }: ImportOutcome): string | undefined {
  if (adopted) {
    const applier = adopted.gitOps ? `; ${adopted.gitOps} applies its BareMetalHost` : '';
    return `adopted into claim ${adopted.claim} of tenant ${adopted.tenant}${applier}`;
  }
  return quarantined && `Quarantined: ${quarantined}`;
}

export const outcomeColumns: Column<ImportOutcome>[] = [
  { title: 'name', value: ({ name }) => name },
  { title: 'action', value: ({ action }) => action },
  { title: 'file', value: ({ file }) => file },
  { title: 'line', value: ({ line }) => line },
  { title: 'code', value: ({ code }) => code },
  { title: 'message', value: (one) => one.message ?? [remarkOf(one) ?? [], changesOf(one)].flat().join('; ') },
];

function hostLines(outcome: ImportOutcome, committed: boolean): string[] {
  const { name, action } = outcome;
  const remark = remarkOf(outcome);
  const verb = committed ? action : `would ${action.slice(0, -1)}`;
  return [
    `${verb} ${name}${remark ? ` (${remark})` : ''}`,
    ...[...fieldsOf(outcome), ...changesOf(outcome)].map((line) => `    ${line}`),
  ];
}

/** A MAC that appears on several hosts, and is no host's boot MAC, probably belongs to a BMC's USB interface. */
function macHints({ refused }: ImportResult): string[] {
  const hosts = new Map<string, Set<string>>();
  for (const { name, conflicts = [] } of refused) {
    for (const { field, mac, host } of conflicts) {
      if (mac && field === 'macAddresses') hosts.set(mac, (hosts.get(mac) ?? new Set([host])).add(name));
    }
  }
  return [...hosts]
    .sort(([, a], [, b]) => b.size - a.size)
    .slice(0, 3)
    .map(
      ([mac, { size }]) =>
        `${size} hosts have the MAC ${mac}. If it is that of their BMCs' USB link, add: --ignore-mac ${mac}`,
    );
}

function summaryOf({ created, updated, unchanged, refused, quarantined, adopted, committed }: ImportResult): string {
  const [create, update] = committed ? ['created', 'updated'] : ['to create', 'to update'];
  const also = [
    quarantined.length > 0 ? ` ${counted(quarantined.length, 'host')} ${committed ? '' : 'would be '}quarantined.` : '',
    adopted.length > 0 ? ` ${counted(adopted.length, 'host')} ${committed ? '' : 'would be '}adopted.` : '',
  ];
  return `${created.length} ${create}, ${updated.length} ${update}, ${unchanged.length} unchanged, ${refused.length} refused.${also.join('')}`;
}

/** The report of an import. Refusals come last, so that they stay on the screen. */
export function reportLines(
  outcomes: ImportOutcome[],
  result: ImportResult,
  { isDryRun, isWide }: { isDryRun: boolean; isWide: boolean },
): string[] {
  const { committed, refused, unused, warnings, departed } = result;
  const changed =
    committed || isDryRun ? outcomes.filter(({ action }) => action === 'created' || action === 'updated') : [];
  const listed = isDryRun || isWide ? changed : changed.slice(0, SHOWN);
  return [
    ...listed.flatMap((outcome) => hostLines(outcome, committed)),
    ...(listed.length < changed.length ? [`and ${changed.length - listed.length} more`] : []),
    ...unused.map(({ file, names }) => `Not used from ${file}: ${names.join(', ')}`),
    ...(departed.length > 0 ? [`No longer in NetBox, and kept here: ${departed.join(', ')}`] : []),
    ...warnings.map((warning) => `Note: ${warning}`),
    ...refused.map(({ file, line, name, message }) => `${file}:${line}: ${name ? `refused ${name}: ` : ''}${message}`),
    ...macHints(result),
    `${isDryRun ? 'Dry run: ' : ''}${summaryOf(result)}`,
  ];
}
