import { LabelValue } from '#contracts';
import type { Findings, RawEntry } from '../findings.js';
import { fieldsOf } from './fields.js';

/** Turns text such as "Zürich West" into `Zurich-West`. Text in another script is still no valid label afterwards. */
export const asLabelValue = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/ß/g, 'ss')
    .replace(/[^\p{L}\p{N}_.-]+/gu, '-')
    .replace(/^-|-$/g, '');

export const RESPELLED = 'spaces and signs in a label became "-", and accents were dropped';
export const NO_LABEL = 'text that cannot be a label was kept as an annotation';

export const canBeLabel = (text: string): boolean => LabelValue.min(1).safeParse(asLabelValue(text)).success;

/** A label that a reader makes of a field such as a site. Nobody asked for it, so it never has a host refused. */
export function putDerivedLabel({ host }: RawEntry, key: string, text: string | undefined, { notes }: Findings): void {
  if (text === undefined) return;
  const [group, value] = canBeLabel(text) ? ['labels', asLabelValue(text)] : ['annotations', text];
  host[group] = { ...fieldsOf(host[group]), [key]: value };
  if (group === 'annotations' || value !== text) notes.add(`${key}: ${group === 'labels' ? RESPELLED : NO_LABEL}`);
}
