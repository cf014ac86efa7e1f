import { invalid, LabelKey, LabelValue, limits, type Selector } from '#contracts';

export interface Term {
  key: string;
  operator: 'In' | 'NotIn' | 'Exists' | 'DoesNotExist' | 'Gt' | 'Lt';
  values: string[];
}

export type Labels = Readonly<Record<string, string>> | undefined;

const INTEGER = /^-?\d{1,15}$/;

const operators = new Map<string, Term['operator']>([
  ['=', 'In'],
  ['==', 'In'],
  ['in', 'In'],
  ['!=', 'NotIn'],
  ['notin', 'NotIn'],
  ['>', 'Gt'],
  ['gt', 'Gt'],
  ['<', 'Lt'],
  ['lt', 'Lt'],
]);

function parseTerm(text: string, field: string): Term {
  const presence = /^(!?) ?([^ !=<>()]+)$/.exec(text);
  if (presence) return { key: presence[2]!, operator: presence[1] ? 'DoesNotExist' : 'Exists', values: [] };
  const [, key, operator, values] =
    /^([^ !=<>()]+) ?(==|!=|=|>|<) ?([^ ]*)$/.exec(text) ??
    /^([^ !=<>()]+) (in|notin) ?\(([^()]*)\)$/.exec(text) ??
    /^([^ !=<>()]+) (gt|lt) ([^ ]+)$/.exec(text) ??
    [];
  if (key === undefined || operator === undefined || values === undefined) {
    throw invalid(
      field,
      `cannot read ${JSON.stringify(text)}; write terms like rack=r1, gen>3, !gpu or rack in (r1,r2)`,
    );
  }
  return { key, operator: operators.get(operator)!, values: values.split(',').map((value) => value.trim()) };
}

function parseText(text: string, field: string): Term[] {
  const spaced = text.replace(/\s+/g, ' ').trim();
  if (spaced === '') return [];
  const parts: string[] = [];
  let start = 0;
  let inList = false;
  for (let at = 0; at <= spaced.length; at++) {
    const character = spaced[at];
    if (character === '(' || character === ')') inList = character === '(';
    if (character !== undefined && (character !== ',' || inList)) continue;
    parts.push(spaced.slice(start, at));
    start = at + 1;
  }
  return parts.map((part) => parseTerm(part.trim(), field));
}

function termProblem({ key, operator, values }: Term): string | undefined {
  if (!LabelKey.safeParse(key).success) return `${JSON.stringify(key)} is not a label key`;
  if (values.length > limits.selectorValues) return `${key} has more than ${limits.selectorValues} values`;
  if (operator === 'Gt' || operator === 'Lt') {
    return values.length === 1 && INTEGER.test(values[0]!) ? undefined : `${operator} on ${key} needs one whole number`;
  }
  if (operator === 'Exists' || operator === 'DoesNotExist') {
    return values.length === 0 ? undefined : `${operator} on ${key} takes no values`;
  }
  if (values.length === 0) return `${operator} on ${key} needs values`;
  const bad = values.find((value) => !LabelValue.safeParse(value).success);
  return bad === undefined ? undefined : `${JSON.stringify(bad)} is not a label value`;
}

/** The terms of a selector in either form, unchecked: for one that is stored, and so was checked. */
export function termsOf(selector: Selector | undefined, field = 'selector'): Term[] {
  if (selector === undefined) return [];
  if (typeof selector === 'string') return parseText(selector, field);
  return [
    ...Object.entries(selector.matchLabels ?? {}).map(([key, value]): Term => ({
      key,
      operator: 'In',
      values: [value],
    })),
    ...(selector.matchExpressions ?? []).map(({ key, operator, values = [] }) => ({ key, operator, values })),
  ];
}

/** The terms of a selector in either form. All of them must hold. */
export function parseSelector(selector: Selector | undefined, field = 'selector'): Term[] {
  const terms = termsOf(selector, field);
  if (terms.length > limits.selectorTerms) throw invalid(field, `must have at most ${limits.selectorTerms} terms`);
  for (const term of terms) {
    const problem = termProblem(term);
    if (problem) throw invalid(field, problem);
  }
  return terms;
}

/** A label may be called `constructor`, so inherited properties must not count. */
export const labelOf = (labels: Labels, key: string): string | undefined =>
  labels !== undefined && Object.hasOwn(labels, key) ? labels[key] : undefined;

/** Whether a term holds for a host that has this value of its label. */
export function holds({ operator, values }: Term, value: string | undefined): boolean {
  if (value === undefined) return operator === 'NotIn' || operator === 'DoesNotExist';
  switch (operator) {
    case 'In':
      return values.includes(value);
    case 'NotIn':
      return !values.includes(value);
    case 'Exists':
      return true;
    case 'DoesNotExist':
      return false;
    case 'Gt':
      return INTEGER.test(value) && Number(value) > Number(values[0]);
    case 'Lt':
      return INTEGER.test(value) && Number(value) < Number(values[0]);
  }
}

export const matchesTerms = (terms: readonly Term[], labels: Labels): boolean =>
  terms.every((term) => holds(term, labelOf(labels, term.key)));

function termText({ key, operator, values }: Term): string {
  const distinct = [...new Set(values)].sort();
  const list = (one: string, many: string): string =>
    distinct.length === 1 ? `${key}${one}${distinct[0]}` : `${key} ${many} (${distinct.join()})`;
  switch (operator) {
    case 'In':
      return list('=', 'in');
    case 'NotIn':
      return list('!=', 'notin');
    case 'Exists':
      return key;
    case 'DoesNotExist':
      return `!${key}`;
    case 'Gt':
      return `${key}>${Number(values[0])}`;
    case 'Lt':
      return `${key}<${Number(values[0])}`;
  }
}

/** One spelling for all that differ only in form, order or spacing. */
export const selectorText = (terms: readonly Term[]): string => [...new Set(terms.map(termText))].sort().join();
