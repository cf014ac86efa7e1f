import { expect, it } from 'vitest';
import type { Call } from '../kube/api.js';
import { Collection } from '../kube/collection.js';
import { kinds } from '../kube/kinds.js';
import { hostObject } from '../testing/objects.js';
import { after, ask, finish, patch, type Planner, remove } from './plan.js';
import { runPlan } from './run-plan.js';

const seen = hostObject({ resourceVersion: '1' });

/** Patches the object, makes a request, and then deletes the object. */
const planner: Planner<undefined, undefined, 'done'> = (_desired, _observed, answers) =>
  answers.rereadClusters
    ? finish('done', remove('host', seen))
    : after([patch('host', seen, { labels: { a: 'b' } })], ask({ ask: 'rereadClusters', namespace: 'team' }));

/** The cache has version 7, which the plan has not seen. The API server answers each write with version 2. */
function setUp(confirm: () => Promise<void>) {
  const calls: Call[] = [];
  const api = { send: async (call: Call) => (calls.push(call), hostObject({ resourceVersion: '2' })) };
  const hosts = new Collection(kinds.host, api, confirm, () => undefined);
  hosts.record(hostObject({ resourceVersion: '7' }));
  return { calls, context: { hosts, clusters: { in: () => [] } } };
}

it('writes on the version that the plan saw, and then on its own last write', async () => {
  const { calls, context } = setUp(async () => undefined);
  await runPlan(context, planner, undefined, undefined);
  expect(calls).toMatchObject([
    { method: 'PATCH', body: { metadata: { resourceVersion: '1' } } },
    { method: 'DELETE', body: { preconditions: { uid: 'uid', resourceVersion: '2' } } },
  ]);
});

it('writes nothing more once the broker does not confirm the agent', async () => {
  const { calls, context } = setUp(async () => {
    if (calls.length > 0) throw new Error('superseded');
  });
  await expect(runPlan(context, planner, undefined, undefined)).rejects.toThrow('superseded');
  expect(calls.map(({ method }) => method)).toEqual(['PATCH']);
});

it('fails a planner that repeats a request, which would never end', async () => {
  const { context } = setUp(async () => undefined);
  const repeating = () => ask({ ask: 'rereadClusters', namespace: 'team' });
  await expect(runPlan(context, repeating, undefined, undefined)).rejects.toThrow('asks for rereadClusters twice');
});
