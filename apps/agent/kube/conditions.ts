import type { Condition, ErrorBody } from '#contracts';
import type { ClaimObject, ClassObject, ObjectCondition } from './schemas.js';

const MESSAGE_LENGTH = 1000;

export const condition = (type: string, holds: boolean, reason: string, message = ''): Condition => ({
  type,
  status: holds ? 'True' : 'False',
  reason,
  message: message.length > MESSAGE_LENGTH ? `${message.slice(0, MESSAGE_LENGTH).toWellFormed()}…` : message,
});

/** Adds whether the ledger accepted the object's spec. A refused object is not Ready, even if it still has hosts. */
export function withAccepted(conditions: Condition[], refusal: ErrorBody | undefined): Condition[] {
  if (!refusal) return [...conditions, condition('Accepted', true, 'Accepted')];
  const refused = ['Ready', 'Accepted'].map((type) => condition(type, false, refusal.code, refusal.message));
  return [...conditions.filter(({ type }) => type !== 'Ready'), ...refused];
}

/** The ledger has taken the object's spec as it is now. */
export const isAccepted = ({ metadata, status }: ClaimObject | ClassObject): boolean =>
  status?.observedGeneration === metadata.generation &&
  (status?.conditions ?? []).some(({ type, status }) => type === 'Accepted' && status === 'True');

export const withTimes = (conditions: Condition[], before: ObjectCondition[] = []): ObjectCondition[] =>
  conditions.map((one) => ({
    ...one,
    lastTransitionTime:
      before.find(({ type, status }) => type === one.type && status === one.status)?.lastTransitionTime ??
      new Date().toISOString().replace(/\.\d+/, ''),
  }));
