import type { Change, ClaimRecord } from '#domain';
import { insertInto } from '../database/statement.js';
import type { Projection } from '../tables/projection.js';
import { type Step, stepsOf } from './steps.js';

const insert = insertInto<Step<'claim'>>('claim_moves', {
  claim_id: ['uuid', ({ after }) => after.id],
  position: ['bigint', ({ event }) => event.position],
  at: ['timestamptz', ({ event }) => event.at],
  target: ['json', ({ after }) => JSON.stringify(after.target)],
});

function hasMoved({ before, after }: Change<ClaimRecord>): boolean {
  const [from, to] = [before?.target, after.target];
  return Boolean(from && to && (from.clusterId !== to.clusterId || from.namespace !== to.namespace));
}

/** Each time that a claim got a new home. */
export const claimMoves: Projection = {
  tables: { claim_moves: 'claim_id, position, at, target::jsonb' },
  statements: (written) => insert(stepsOf(written, 'claim', hasMoved)),
};
