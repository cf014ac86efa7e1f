import type { Context } from '../runtime/context.js';
import type { Outcome } from '../runtime/queue.js';
import { runSteps } from '../runtime/steps.js';

/** Creates a tenant's namespace. Its key is queued only in a cluster that is the agent's alone, as under `dev`. */
export async function reconcileNamespace(context: Context, name: string): Promise<Outcome> {
  const isMissing = context.desired.namespaces.has(name) && !context.namespaces.get({ name });
  if (isMissing) await runSteps(context, [{ do: 'createNamespace', name }]);
  return 'done';
}
