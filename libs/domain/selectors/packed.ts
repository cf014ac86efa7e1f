import type { Selector } from '#contracts';
import { holds, labelOf, type Labels, type Term, termsOf } from './selector.js';

/**
 * A term in the form in which it is kept. Parsed, a list of short values takes ten times the memory of its text, so it
 * stays one string, with a comma around each value.
 */
export type PackedTerm = Term | { key: string; operator: 'In' | 'NotIn'; list: string };

function packed(term: Term): PackedTerm {
  const { key, operator, values } = term;
  if (values.length < 2 || (operator !== 'In' && operator !== 'NotIn')) return term;
  return { key, operator, list: ['', ...values, ''].join() };
}

/** The terms of a stored selector. One in the object form shares its lists with them. */
export const packedTerms = (selector: Selector | undefined): PackedTerm[] =>
  typeof selector === 'string' ? termsOf(selector).map(packed) : termsOf(selector);

export const unpacked = (term: PackedTerm): Term =>
  'list' in term ? { key: term.key, operator: term.operator, values: term.list.slice(1, -1).split(',') } : term;

export function matchesPacked(terms: readonly PackedTerm[], labels: Labels): boolean {
  for (const term of terms) {
    const value = labelOf(labels, term.key);
    const isMet =
      'list' in term
        ? (value !== undefined && term.list.includes(`,${value},`)) === (term.operator === 'In')
        : holds(term, value);
    if (!isMet) return false;
  }
  return true;
}
