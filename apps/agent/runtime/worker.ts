import { HostledgerError } from '#contracts';
import { pause } from '../backoff.js';
import { hasStatus } from '../kube/api.js';
import type { Address } from '../kube/object.js';
import type { Outcome } from './queue.js';
import type { KeyKind, Context } from './context.js';

const OUTAGE_PAUSE_MS = 1000;

export type Controllers = Record<KeyKind, (address: Required<Address>) => Promise<Outcome>>;

/** Called at the start of each leadership. */
export type CreateControllers = (context: Context) => Controllers;

/** Runs the controller for one key of the queue. Never throws. */
export async function reconcile(context: Context, controllers: Controllers, key: string): Promise<Outcome> {
  const [kind, namespace, name] = key.split('/') as [KeyKind, string, string];
  const { metrics, log } = context.dependencies;
  const observe = metrics.reconciles.startTimer();
  let outcome: Outcome = 'failed';
  try {
    outcome = await controllers[kind]({ namespace, name });
  } catch (error) {
    const { code, details } = error instanceof HostledgerError ? error : { code: undefined, details: undefined };
    const isExpected =
      hasStatus(error, 404, 409) || code === 'Conflict' || context.session.signal.aborted || context.session.onHold;
    log[isExpected ? 'debug' : 'warn'](
      { kind, namespace, object: name, requestId: details?.requestId },
      `will try again: ${String(error)}`,
    );
    // Every other key would fail too; holding this worker back bounds the rate of all retries together.
    if (hasStatus(error, 0, 429, 502, 503, 504) || code === 'Overloaded') {
      await pause(OUTAGE_PAUSE_MS, context.session.signal);
    }
  }
  observe({ kind, outcome });
  return outcome;
}
