import type { CreateControllers } from '../runtime/worker.js';
import { AdmissionController } from './admission/reconcile.js';
import { ClaimController } from './claims/reconcile.js';
import { reconcileClass } from './classes/reconcile.js';
import { ForeignController } from './foreign/reconcile.js';
import { Metal3Controller } from './metal3/reconcile.js';
import { reconcileMove } from './moves/reconcile.js';
import { reconcileNamespace } from './namespaces.js';

/** The controller for each kind of key. Metal3's has no key of its own, since its steps must be in order with its claim's. */
export const createControllers: CreateControllers = (context) => {
  const claims = new ClaimController(context, new Metal3Controller(context));
  const foreign = new ForeignController(context);
  const admission = new AdmissionController(context);
  return {
    claim: (address) => claims.reconcile(address),
    class: (address) => reconcileClass(context, address),
    foreign: () => foreign.reconcile(),
    move: ({ namespace }) => reconcileMove(context, namespace),
    namespace: ({ namespace }) => reconcileNamespace(context, namespace),
    webhook: () => admission.reconcile(),
  };
};
