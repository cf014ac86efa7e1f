import { STATUS_CODES } from 'node:http';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { ErrorBody, type HostledgerError, httpStatus } from '#contracts';

export const PROBLEM_TYPE = 'application/problem+json';

/** RFC 9457, with the fields of the NATS error beside the standard's. */
export const Problem = ErrorBody.extend({ type: z.string(), title: z.string(), status: z.int(), detail: z.string() });

export function sendProblem(reply: FastifyReply, error: HostledgerError): FastifyReply {
  const status = httpStatus[error.code];
  const title = STATUS_CODES[status] ?? error.code;
  const problem: z.infer<typeof Problem> = {
    type: 'about:blank',
    title,
    status,
    detail: error.message,
    ...error.toJSON(),
  };
  if (error.code === 'Unauthenticated') reply.header('WWW-Authenticate', 'Bearer');
  if (error.code === 'Overloaded' || error.code === 'Unavailable') reply.header('Retry-After', '1');
  return reply.code(status).type(PROBLEM_TYPE).send(JSON.stringify(problem));
}
