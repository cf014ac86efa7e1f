import { annotationOf, isDeleting } from '../../kube/object.js';
import type { HostObject } from '../../kube/schemas.js';
import { aboutBinding } from '../../ledger/reports.js';
import { report, type Step } from '../../runtime/plan.js';
import { type HeldHost, isOthersMark, UNHEALTHY } from './host-object.js';
import { believedOf } from './use.js';

/** Never Metal3's `errorMessage`, which can quote an image's URL with its token. */
function faultOf(object: HostObject): string | undefined {
  const { operationalStatus, errorType = '' } = object.status ?? {};
  if (/^[a-z ]{1,64}$/.test(errorType)) return errorType;
  if (operationalStatus === 'error') return 'error';
  const isMarked = Object.keys(UNHEALTHY).some((key) => isOthersMark(annotationOf(object, key)));
  return isMarked ? 'marked unhealthy' : undefined;
}

/**
 * Tells the ledger of a host's fault, if it believes otherwise. An object says nothing of its machine while it is being
 * deleted, or after a move until Metal3 has restored its status.
 */
export function reportFault({ placed, binding }: HeldHost, object: HostObject): Step[] {
  const fault = faultOf(object);
  if (isDeleting(object) || !object.status || fault === believedOf(placed, binding)?.fault) return [];
  return [report({ kind: 'fault', ...aboutBinding(placed, binding), fault })];
}
