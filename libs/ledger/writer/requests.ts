import { hash } from 'node:crypto';
import { comparedInput } from '#domain';
import { canonical } from '../chain.js';
import { arrayOf } from '../database/arrays.js';
import { insertInto, type Statement } from '../database/statement.js';
import type { Command } from './jobs.js';

export interface KnownRequest {
  actor_name: string;
  request_id: string;
  request_hash: string;
  /** Of its first event, if it had any. */
  data?: Record<string, unknown> | null;
  subject_id?: string | null;
}

export function requestOf(name: string, input: object): Command['request'] {
  if (!('requestId' in input) || typeof input.requestId !== 'string') return undefined;
  return { id: input.requestId, hash: hash('sha256', `${name} ${canonical(comparedInput(name, input))}`) };
}

export const requestKey = (actorName: string, requestId: string): string => `${actorName} ${requestId}`;

const FIND = `
  select known.* from unnest($1::text[], $2::text[]) as given (actor_name, request_id), lateral (
    select actor_name, request_id, request_hash, data, null::uuid as subject_id from events e
    where e.actor_name = given.actor_name and e.request_id = given.request_id and e.request_hash is not null
    union all
    select actor_name, request_id, request_hash, null, subject_id from quiet_requests q
    where q.actor_name = given.actor_name and q.request_id = given.request_id
  ) known`;

export function findRequests(commands: readonly Command[]): Statement[] {
  const named = commands.filter(({ request }) => request);
  if (named.length === 0) return [];
  const values = [
    arrayOf('text', named, ({ caller }) => caller.principal),
    arrayOf('text', named, ({ request }) => request?.id),
  ];
  return [{ name: 'find requests', text: FIND, values }];
}

export const insertQuietRequests = insertInto<KnownRequest>('quiet_requests', {
  actor_name: ['text', (request) => request.actor_name],
  request_id: ['text', (request) => request.request_id],
  request_hash: ['text', (request) => request.request_hash],
  subject_id: ['uuid', (request) => request.subject_id],
});
