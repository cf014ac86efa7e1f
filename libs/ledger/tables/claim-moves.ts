import { type Change, type ClaimRecord, samePlace } from '#domain';
import { insertInto } from '../database/statement.js';
import type { Projection, RecordChange } from './projection.js';

const insert = insertInto<RecordChange<'claim'>>('claim_moves', {
  claim_id: ['uuid', ({ after }) => after.id],
  position: ['bigint', ({ event }) => event.position],
  at: ['timestamptz', ({ event }) => event.at],
  target: ['json', ({ after }) => JSON.stringify(after.target)],
});

const hasMoved = ({ before, after }: Change<ClaimRecord>): boolean =>
  before?.target !== undefined && !samePlace(before.target, after.target);

/** Each time that a claim got a new home. */
export const claimMoves: Projection = {
  tables: { claim_moves: 'claim_id, position, at, target::jsonb' },
  statements: ({ claims }) => insert(claims.filter(hasMoved)),
};
