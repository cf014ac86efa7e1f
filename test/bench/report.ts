import type { Row } from './measures/row.js';

const figure = (value: number): string =>
  value.toLocaleString('en', { maximumSignificantDigits: value >= 1000 ? 4 : 3 });
const judged = ({ value, against }: Row): number => (against === undefined ? value : value / against);
const holds = (row: Row): boolean =>
  judged(row) >= (row.atLeast ?? -Infinity) && judged(row) <= (row.atMost ?? Infinity);
const targetOf = ({ atLeast, atMost }: Row): string =>
  atLeast !== undefined ? `≥ ${atLeast}` : atMost !== undefined ? `≤ ${atMost}` : '';

export const withVerdict = (row: Row) => ({
  ...row,
  ratio: row.against && judged(row),
  met: targetOf(row) ? holds(row) : undefined,
});

export function cellsOf(row: Row): string[] {
  const amount = (value: number): string => `${figure(value)} ${row.unit}`.replace(' /', '/').trim();
  const compared = row.against === undefined ? ['', ''] : [amount(row.against), figure(judged(row))];
  return [row.measure, amount(row.value), ...compared, targetOf(row), targetOf(row) && (holds(row) ? 'yes' : '**no**')];
}

/** As Markdown, which the manual takes as it is. */
export function table(rows: Row[]): string {
  const lines = [['measure', 'hostledger', 'compared with', 'ratio', 'target', 'met'], ...rows.map(cellsOf)];
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  lines.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  return lines.map((line) => `| ${line.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`).join('\n');
}

/** Claims a second of the product and of each baseline, as bars. */
export function plot(rows: Row[]): string {
  const rowOf = (baseline: string) => rows.find(({ measure }) => measure === `claims bound, against ${baseline}`);
  const bars = [
    { label: 'E: a NATS echo, no work', value: rowOf('E')?.against, fill: '#9aa5b1' },
    { label: 'hostledger', value: rowOf('S')?.value, fill: '#2563eb' },
    { label: 'S: SQL with SKIP LOCKED', value: rowOf('S')?.against, fill: '#9aa5b1' },
    { label: 'K: Kubernetes consumerRef', value: rowOf('K')?.against, fill: '#9aa5b1' },
  ].filter(({ value }) => value !== undefined);
  const scale = 400 / Math.max(...bars.map(({ value }) => value!));
  const marks = bars.map(({ label, value, fill }, index) => {
    const [y, width] = [44 + index * 34, Math.round(value! * scale)];
    return `<text x="200" y="${y + 17}" text-anchor="end">${label}</text><rect x="210" y="${y}" width="${width}" height="24" rx="3" fill="${fill}"/><text x="${218 + width}" y="${y + 17}">${figure(value!)}</text>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="690" height="${54 + bars.length * 34}" font-family="sans-serif" font-size="14" fill="#1f2933">
<rect width="100%" height="100%" fill="#fff"/><text x="210" y="26" font-weight="bold">Claims bound and released, per second</text>
${marks.join('\n')}
</svg>
`;
}
