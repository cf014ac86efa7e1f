import { z } from 'zod';
import { HostledgerError, invalid } from './errors.js';
import { limits } from './limits.js';
import { type Input, type OperationName, operations } from './operations/index.js';
import { inPlainWords } from './plain-words.js';

const clip = (text: string): string => (text.length > 80 ? `${text.slice(0, 80)}…` : text).toWellFormed();
const fieldName = (path: readonly PropertyKey[]): string => path.map((part) => clip(String(part))).join('.');

function textProblem(text: string): string | undefined {
  if (text.includes('\0')) return 'must not contain NUL';
  return text.isWellFormed() ? undefined : 'must be valid Unicode, with no lone surrogate';
}

/** Refuses what Postgres or RFC 8785 cannot carry, or what JavaScript would not keep, wherever it stands. */
function checkStorable(value: unknown, path: string[]): void {
  if (typeof value === 'string') {
    const problem = textProblem(value);
    if (problem) throw invalid(fieldName(path), problem);
  } else if (typeof value === 'number') {
    if (!(Math.abs(value) <= Number.MAX_SAFE_INTEGER)) throw invalid(fieldName(path), 'is too large a number');
  } else if (typeof value === 'object' && value !== null) {
    if (path.length >= limits.nesting) throw invalid(fieldName(path), `nests deeper than ${limits.nesting} levels`);
    for (const key of Object.keys(value)) {
      path.push(key);
      const problem = key === '__proto__' ? 'is not allowed as a key' : textProblem(key);
      if (problem) throw invalid(fieldName(path), problem);
      checkStorable((value as Record<string, unknown>)[key], path);
      path.pop();
    }
  }
}

interface Problem {
  field: string;
  message: string;
}

function describe(issue: z.core.$ZodIssue, parent: PropertyKey[] = []): Problem[] {
  const path = [...parent, ...issue.path];
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({ field: fieldName([...path, key]), message: 'is not a known field' }));
  }
  if (issue.code === 'invalid_key') return issue.issues.flatMap((inner) => describe(inner, path));
  if (issue.code === 'invalid_union') {
    // The branch of the right type knows what is wrong; the others only say that the type differs.
    const branch = issue.errors.find((issues) =>
      issues.some((inner) => inner.path.length > 0 || !['invalid_type', 'invalid_value'].includes(inner.code)),
    );
    if (branch) return branch.flatMap((inner) => describe(inner, path));
  }
  return [{ field: fieldName(path), message: issue.message }];
}

const MOST_PROBLEMS = 10;

const problemsIn = (issues: z.core.$ZodIssue[] = []): Problem[] => issues.flatMap((issue) => describe(issue));

/** All that is wrong with a value from outside. */
export const problemsOf = (schema: z.ZodType, value: unknown): Problem[] =>
  problemsIn(schema.safeParse(value, inPlainWords).error?.issues);

const compiledSchemas = new WeakMap<z.ZodType, z.ZodType>();

function compiled<S extends z.ZodType>(schema: S): S {
  if (!compiledSchemas.has(schema)) compiledSchemas.set(schema, z.compile(schema));
  return compiledSchemas.get(schema) as S;
}

/** Parses a value from outside, or throws `Invalid` with the field's name. */
export function parse<S extends z.ZodType>(schema: S, value: unknown): z.infer<S> {
  checkStorable(value, []);
  const parsed = compiled(schema).safeParse(value, inPlainWords);
  if (parsed.success) return parsed.data;
  const problems = problemsIn(parsed.error.issues.slice(0, MOST_PROBLEMS)).slice(0, MOST_PROBLEMS);
  const message = problems.map(({ field, message }) => `${field || 'the request'}: ${message}`).join('; ');
  throw new HostledgerError('Invalid', message, { field: problems[0]?.field, problems });
}

export function parseInput<N extends OperationName>(name: N, value: unknown): Input<N> {
  // The compiler cannot follow N through the table's union of schemas.
  return parse(operations[name].input, value) as Input<N>;
}
