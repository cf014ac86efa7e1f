import { randomUUID } from 'node:crypto';
import { HostledgerError, isOperationName, type Reply } from '#contracts';
import {
  type Requester,
  authenticate,
  checkNatsName,
  type Context,
  type RuleInput,
  type RuleName,
  type State,
  SYSTEM_NAME,
} from '#domain';
import type { Statement } from '../database/statement.js';
import type { Replica } from '../replica/replica.js';

export interface Caller {
  /** The name that the transport has established. The ledger checks that it is live, and its role. */
  principal: string;
  /** The name in the request's subject, if it came over NATS. */
  natsName?: string;
  /** In epoch milliseconds: work that has not begun by then is dropped. */
  deadline?: number;
  /** In epoch milliseconds, when the HTTP token of a login ends. The gateway has checked it; a watch ends by then. */
  expiresAt?: number;
  /** Gets a command's reply while that is being committed, only to encode it. If the commit succeeds, the same object follows. */
  prepareReply?: (reply: Reply<unknown>) => void;
}

/** The broker itself, or a person with access to the database. It is compared by reference, so no principal's name can impersonate it. */
export const SYSTEM: Caller = Object.freeze({ principal: SYSTEM_NAME });

export interface Outcome<T> extends Reply<T> {
  /** The request had been carried out before. */
  repeated: boolean;
}

interface Job<T> {
  caller: Caller;
  name: string;
  input: object;
  deadline: number;
  resolve: (value: T) => void;
  reject: (error: HostledgerError) => void;
}

export interface Command extends Job<Outcome<unknown>> {
  name: RuleName;
  input: RuleInput<RuleName>;
  request?: { id: string; key: string; hash: string };
  /** How long it took to decide. */
  tookMs: number;
  /** Statements for the transaction that commits it. */
  alongside?(result: unknown): Iterable<Statement>;
}

/** Runs on caught-up state between two batches, and must leave it as it was. */
export interface Read extends Job<Reply<unknown>> {
  run: (state: State, context: Context) => unknown;
}

/** Who shares the writer's time: a tenant, or a principal that has none. */
export const queueKeyOf = ({ state }: Replica, { caller: { principal } }: Pick<Job<unknown>, 'caller'>): string =>
  state.principals.withKey(principal)?.tenantId ?? principal;

/** The most reads that share one look at the head. */
export const READS = 256;

/** A state, and the moment at which it is seen. */
export type View = Pick<Replica, 'state' | 'head' | 'now' | 'servedSince' | 'clockFault' | 'signer'>;

function requesterOf(
  { state, now, clockFault }: View,
  { caller, name }: Pick<Job<unknown>, 'caller' | 'name'>,
): Requester {
  if (caller === SYSTEM) return { name: SYSTEM_NAME, role: 'system' };
  if (!isOperationName(name)) throw new HostledgerError('Forbidden', `only the broker may run ${name}`);
  if (caller.natsName !== undefined) checkNatsName(state, caller.principal, caller.natsName);
  return authenticate(
    state,
    caller.principal,
    name,
    clockFault && clockFault.estimate > now ? clockFault.estimate : now,
  );
}

export const contextOf = (replica: View, job: Pick<Job<unknown>, 'caller' | 'name'>): Context => ({
  now: replica.now,
  servedSince: replica.servedSince,
  principal: requesterOf(replica, job),
  clockFault: replica.clockFault,
  newId: randomUUID,
  head: replica.head,
  sign: replica.signer?.sign,
});

const TOO_LATE = new HostledgerError(
  'Unavailable',
  'the request waited too long; send it again under the same requestId',
);

/** Refuses the jobs whose callers have given up, and returns the others. */
export function stillWanted<J extends Command | Read>(jobs: J[]): J[] {
  const now = Date.now();
  return jobs.filter((job) => {
    if (job.deadline < now) job.reject(TOO_LATE);
    return job.deadline >= now;
  });
}
