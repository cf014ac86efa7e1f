import { z } from 'zod';
import { invalid, NAME_PREFIX, type Operation, type OperationName, operations, parse } from '#contracts';

export interface HttpCall {
  method: string;
  /** With the query string. */
  path: string;
  idempotencyKey?: string;
  body?: string;
}

const HEADER_SAFE = /^[!-~]+$/;

/** Spreads an operation's input over the path, a header, and the query string or the body. */
export function httpCall(name: OperationName, input: Record<string, unknown>): HttpCall {
  const operation: Operation = operations[name];
  const [method = '', template = ''] = operation.route.split(' ');
  const rest = { ...input };

  /** Checked here, since a value such as ".." would reach another route. */
  function take(field: string): string {
    const value = rest[field];
    parse(z.object({ [field]: operation.input.shape[field] }), { [field]: value });
    if (value === undefined) throw invalid(field, 'is required, or else id');
    delete rest[field];
    return encodeURIComponent(String(value));
  }

  const path = template.replace(/\{(\w+)\}/g, (_, field: string) => {
    if (field !== 'ref') return take(field);
    return rest.id === undefined ? NAME_PREFIX + take('name') : take('id');
  });

  const { requestId } = rest;
  const idempotencyKey = typeof requestId === 'string' && HEADER_SAFE.test(requestId) ? requestId : undefined;
  if (idempotencyKey) delete rest.requestId;
  if (method !== 'GET' && method !== 'DELETE') return { method, path, idempotencyKey, body: JSON.stringify(rest) };

  const query = new URLSearchParams();
  for (const [field, value] of Object.entries(rest)) {
    if (value !== undefined) query.set(field, typeof value === 'string' ? value : JSON.stringify(value));
  }
  return { method, path: query.size > 0 ? `${path}?${query}` : path, idempotencyKey };
}
