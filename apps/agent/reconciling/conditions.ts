import type { Condition, ErrorBody } from '#contracts';
import { kinds } from '../kube/kinds.js';
import type { KubeObject } from '../kube/object.js';
import type { ClaimObject, ClassObject, ObjectCondition } from '../resources/schemas.js';
import type { Scope } from './scope.js';

const MESSAGE_LENGTH = 1000;

export const condition = (type: string, holds: boolean, reason: string, message = ''): Condition => ({
  type,
  status: holds ? 'True' : 'False',
  reason,
  message: message.length > MESSAGE_LENGTH ? `${message.slice(0, MESSAGE_LENGTH).toWellFormed()}…` : message,
});

/** What the ledger said to an object's spec. One that is refused is not Ready, whatever it has from before. */
export function withVerdict(conditions: Condition[], refusal: ErrorBody | undefined): Condition[] {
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

/** Writes a Kubernetes event for each condition that is news. Events are a courtesy, so a failure is only logged. */
export async function announce(
  scope: Scope,
  { apiVersion, kind, metadata: { namespace, name, uid } }: KubeObject,
  conditions: Condition[],
  before: Condition[] = [],
): Promise<void> {
  for (const { type, status, reason, message } of conditions) {
    if (type === 'Bound' || type === 'Accepted') continue;
    if (before.some((one) => one.type === type && one.reason === reason && one.message === message)) continue;
    const now = new Date().toISOString();
    const body = {
      metadata: { generateName: `${name.slice(0, 200)}-` },
      involvedObject: { apiVersion, kind, namespace, name, uid },
      type: (type === 'Ready' || type === 'Paused') && status === 'True' ? 'Normal' : 'Warning',
      reason,
      message: message || reason,
      source: { component: 'hostledger-agent' },
      firstTimestamp: now,
      lastTimestamp: now,
      count: 1,
    };
    await scope.api
      .send({ kind: kinds.event, method: 'POST', namespace, body })
      .catch((error: unknown) => scope.parts.log.debug(`cannot write an event: ${String(error)}`));
  }
}
