import { HostledgerError } from '#contracts';
import { reconcileClaim } from '../claims/reconcile.js';
import { reconcileClass } from '../classes/reconcile.js';
import { hasStatus } from '../kube/api.js';
import { createNamespace } from '../kube/install.js';
import { pause } from '../leading/backoff.js';
import { reconcileMove } from '../moves/reconcile.js';
import type { Outcome } from './queue.js';
import type { KeyKind, Scope } from './scope.js';

const OUTAGE_PAUSE_MS = 1000;

async function reconcileNamespace(scope: Scope, name: string): Promise<Outcome> {
  if (scope.desired.namespaces.has(name) && !scope.namespaces.get({ name })) await createNamespace(scope.api, name);
  return 'done';
}

function run(scope: Scope, kind: KeyKind, namespace: string, name: string): Promise<Outcome> {
  switch (kind) {
    case 'claim':
      return reconcileClaim(scope, { namespace, name });
    case 'class':
      return reconcileClass(scope, { namespace, name });
    case 'move':
      return reconcileMove(scope, namespace);
    case 'namespace':
      return reconcileNamespace(scope, namespace);
  }
}

/** Brings one thing into line with the present state of both sides. Never throws. */
export async function reconcile(scope: Scope, key: string): Promise<Outcome> {
  const [kind, namespace, name] = key.split('/') as [KeyKind, string, string];
  const { metrics, log } = scope.parts;
  const observe = metrics.reconciles.startTimer();
  let outcome: Outcome = 'failed';
  try {
    outcome = await run(scope, kind, namespace, name);
  } catch (error) {
    const { code, details } = error instanceof HostledgerError ? error : { code: undefined, details: undefined };
    const overtaken =
      hasStatus(error, 404, 409) || code === 'Conflict' || scope.session.signal.aborted || scope.session.onHold;
    log[overtaken ? 'debug' : 'warn'](
      { kind, namespace, object: name, requestId: details?.requestId },
      `will try again: ${String(error)}`,
    );
    // Every other key would fail too; holding this worker back bounds the rate of all retries together.
    if (hasStatus(error, 0, 429, 502, 503, 504) || code === 'Overloaded') {
      await pause(OUTAGE_PAUSE_MS, scope.session.signal);
    }
  }
  observe({ kind, outcome });
  return outcome;
}
