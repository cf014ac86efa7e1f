import type { KeyObject } from 'node:crypto';
import type { Checkpoint, Input, Output, Reply } from '#contracts';
import type { ClaimRecord, State } from '#domain';
import type { Ledger } from '../ledger.js';
import { signCheckpoint } from '../proof/checkpoint.js';
import type { Caller } from '../writer/jobs.js';
import { custody } from './custody.js';
import { handovers } from './handovers.js';
import { holders } from './holders.js';
import type { AuditContext } from './context.js';
import { snapshot } from './snapshot.js';
import { usage } from './usage.js';

export const questions = [
  'audit.holders',
  'audit.custody',
  'audit.handovers',
  'audit.snapshot',
  'audit.usage',
] as const;
export type Question = (typeof questions)[number];

const answers: { [N in Question]: (context: AuditContext, input: Input<N>) => Promise<Output<N>> } = {
  'audit.holders': holders,
  'audit.custody': custody,
  'audit.handovers': handovers,
  'audit.snapshot': snapshot,
  'audit.usage': usage,
};

function liveClaimsOf(state: State, { claim: asked }: { claim?: string }): ClaimRecord[] {
  if (asked === undefined) return [];
  const named = [...state.tenants.all()].flatMap(({ id }) => [...state.claims.live(`${id} ${asked} `)]);
  const withId = state.claims.get(asked);
  return withId ? [withId, ...named] : named;
}

/** Answers a question about the past, as far as the caller may see it. */
export async function askAudit<N extends Question>(
  ledger: Ledger,
  caller: Caller,
  question: N,
  input: Input<N>,
): Promise<Reply<Output<N>>> {
  const { result, position } = await ledger.readHistory(caller, question, (state, { now, principal }) => ({
    state,
    liveClaims: liveClaimsOf(state, input as { claim?: string }),
    now,
    ownTenantId: principal.tenantId,
  }));
  return {
    result: await ledger.withDatabase((db) => answers[question]({ ...result, db, head: position }, input)),
    position,
  };
}

/** Signs the head as it is now. */
export async function takeCheckpoint(ledger: Ledger, caller: Caller, key: KeyObject): Promise<Reply<Checkpoint>> {
  const { result, position } = await ledger.read(caller, 'audit.checkpoint', (_, { head, now }) => ({
    ...head,
    time: now,
  }));
  return { result: signCheckpoint(result, key), position };
}
