import type { Condition } from '#contracts';
import { hasStatus } from '../kube/api.js';
import type { Collection } from '../kube/collection.js';
import { withTimes } from '../kube/conditions.js';
import { createNamespace } from '../kube/install.js';
import { kinds } from '../kube/kinds.js';
import type { KubeObject } from '../kube/object.js';
import type { Context } from './context.js';
import type { Step, Target } from './plan.js';

/** For each object that a plan names, the API server's answer to the plan's last write to it. */
export type Written = Map<KubeObject, KubeObject>;

type Writer = Pick<
  Collection<KubeObject & { spec?: object; status?: object }>,
  'patchMetadata' | 'replaceSpec' | 'replaceStatus' | 'remove'
>;

const writerOf = ({ claims, classes, hosts }: Context, on: Target): Writer =>
  ({ claim: claims, class: classes, host: hosts })[on];

/** Nothing depends on an event, so a failure is only logged. */
async function emitEvent(
  context: Context,
  object: KubeObject,
  { type, status, reason, message }: Condition,
): Promise<void> {
  const { namespace, name, uid } = object.metadata;
  const now = new Date().toISOString();
  const body = {
    metadata: { generateName: `${name.slice(0, 200)}-` },
    involvedObject: { apiVersion: object.apiVersion, kind: object.kind, namespace, name, uid },
    type: (type === 'Ready' || type === 'Paused') && status === 'True' ? 'Normal' : 'Warning',
    reason,
    message: message || reason,
    source: { component: 'hostledger-agent' },
    firstTimestamp: now,
    lastTimestamp: now,
    count: 1,
  };
  await context.api
    .send({ kind: kinds.event, method: 'POST', namespace, body })
    .catch((error: unknown) => context.dependencies.log.debug(`cannot write an event: ${String(error)}`));
}

async function deleteSecrets({ api, session }: Context, namespace: string, labelSelector: string): Promise<void> {
  const { items } = await api.list({ kind: kinds.secret, namespace, query: { labelSelector } });
  for (const { metadata } of items) {
    const body = { preconditions: { uid: metadata.uid } };
    await session.confirm();
    await api
      .send({ kind: kinds.secret, method: 'DELETE', namespace, name: metadata.name, body })
      .catch((error: unknown) => {
        if (!hasStatus(error, 404)) throw error;
      });
  }
}

async function runStep(context: Context, step: Step, written: Written): Promise<unknown> {
  // Never the cached object: the cache may have a newer version, which the plan has not seen.
  const latest = (object: KubeObject): KubeObject => written.get(object) ?? object;
  switch (step.do) {
    case 'patchMetadata':
      return written.set(step.object, await writerOf(context, step.on).patchMetadata(latest(step.object), step.patch));
    case 'replaceSpec':
      return written.set(step.object, await writerOf(context, step.on).replaceSpec(latest(step.object), step.spec));
    case 'replaceStatus': {
      const object = latest(step.object);
      const conditions = withTimes(step.status.conditions, step.object.status?.conditions);
      const status = { ...step.status, observedGeneration: object.metadata.generation, conditions };
      return written.set(step.object, await writerOf(context, step.on).replaceStatus(object, status));
    }
    case 'delete':
      return writerOf(context, step.on).remove(latest(step.object));
    case 'emitEvent':
      return emitEvent(context, step.object, step.condition);
    case 'writeSecret': {
      const { namespace, name } = step.address;
      await context.session.confirm();
      return context.api.send({
        kind: kinds.secret,
        namespace,
        body: step.body,
        ...(step.exists ? { method: 'PUT', name } : { method: 'POST' }),
      });
    }
    case 'deleteSecrets':
      return deleteSecrets(context, step.namespace, step.labelSelector);
    case 'createNamespace':
      return createNamespace(context.api, step.name);
    case 'report':
      return context.report(step.report);
    case 'catchUp':
      return context.feed.catchUp();
    case 'forgetPlacement':
      return context.desired.forgetPlacement(step.placed);
    case 'requeue':
      return context.wake(step.on, step.address);
  }
}

/** One after the other. A step that fails throws, and the rest do not run. */
export async function runSteps(context: Context, steps: Step[], written: Written = new Map()): Promise<void> {
  for (const step of steps) await runStep(context, step, written);
}
