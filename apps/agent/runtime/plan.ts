import type { Condition, DesiredBinding, DesiredClaim, DesiredClass, ErrorBody, Host, Input, Report } from '#contracts';
import type { NewObject } from '../kube/collection.js';
import type { MetadataPatch } from '../kube/metadata-patch.js';
import type { Address, KubeObject } from '../kube/object.js';
import type {
  ClaimObject,
  ClaimStatus,
  ClassObject,
  ClassStatus,
  ClusterObject,
  HostObject,
  SecretObject,
} from '../kube/schemas.js';
import type { DesiredAt, Placed } from '../ledger/desired.js';

/** The kinds of object that a step can change. */
export type Target = 'claim' | 'class' | 'host';

/** The runtime adds `observedGeneration` and the conditions' transition times. */
export type NewStatus = Omit<ClaimStatus & ClassStatus, 'conditions'> & { conditions: Condition[] };

/**
 * A change to make. One that names an `object` applies only to that version of it, or to the result of this plan's
 * earlier steps on it. If somebody else has changed the object, the step fails and no later step runs.
 */
export type Step =
  | { do: 'patchMetadata'; on: Target; object: KubeObject; patch: MetadataPatch }
  | { do: 'replaceSpec'; on: Target; object: KubeObject; spec: object }
  | { do: 'replaceStatus'; on: Target; object: ClaimObject | ClassObject; status: NewStatus }
  | { do: 'delete'; on: Target; object: KubeObject }
  | { do: 'emitEvent'; object: KubeObject; condition: Condition }
  /** Holds a password, so steps must never be logged. */
  | { do: 'writeSecret'; address: Address; exists: boolean; body: object }
  | { do: 'deleteSecrets'; namespace: string; labelSelector: string }
  | { do: 'createNamespace'; name: string }
  | { do: 'report'; report: Report }
  /** Reads the feed up to the ledger's present head. */
  | { do: 'catchUp' }
  | { do: 'forgetPlacement'; placed: Placed }
  | { do: 'requeue'; on: 'claim' | 'class'; address: Address };

/** A read or a write whose answer the rest of a plan depends on. */
export type Request =
  | { ask: 'rereadDesired' | 'rereadClaim'; address: Address }
  | { ask: 'rereadClusters' | 'listHosts'; namespace: string }
  | { ask: 'listClusters'; namespace: string; apiVersion: string; name: string | undefined }
  | { ask: 'readCrds' | 'readOriginalSecrets'; names: string[] }
  | { ask: 'listSecrets'; namespace: string; labelSelector: string }
  | { ask: 'readSecretCopies'; namespace: string; names: string[] }
  | { ask: 'createClaim' | 'createClass' | 'createHost'; object: NewObject }
  | { ask: 'lookUpClaim' | 'lookUpClaimAgain' | 'lookUpClass'; id: string }
  | { ask: 'readHostRecords'; bindings: DesiredBinding[] }
  | { ask: 'report'; report: Report }
  | { ask: 'applyClaim'; input: Omit<Input<'agents.applyClaim'>, 'epoch'> }
  | { ask: 'adoptClaim'; input: Omit<Input<'agents.adoptClaim'>, 'epoch'> }
  | { ask: 'applyClass'; input: Omit<Input<'agents.applyClass'>, 'epoch'> }
  | { ask: 'deleteClass'; input: Omit<Input<'agents.deleteClass'>, 'epoch'> };

export type ClaimAnswer = { claim: DesiredClaim } | { refusal: ErrorBody };

export interface ClaimLookup {
  /** Absent if this cluster was never told of the claim. */
  claim?: DesiredClaim;
  /** Where the agent's cache has the claim after the lookup. */
  placed: Placed[];
}

/** The answers to a plan's requests so far. `reread…` come from the agent's caches, and the others from the servers. */
export interface Answers {
  rereadDesired?: DesiredAt;
  rereadClaim?: { object?: ClaimObject };
  rereadClusters?: ClusterObject[];
  listHosts?: HostObject[];
  listSecrets?: SecretObject[];
  listClusters?: ClusterObject[];
  /** This and the next two have the objects that exist. */
  readCrds?: KubeObject[];
  /** From the agent's own namespace. */
  readOriginalSecrets?: SecretObject[];
  readSecretCopies?: SecretObject[];
  createClaim?: { object: ClaimObject } | { refusal: string };
  createClass?: ClassObject;
  createHost?: HostObject;
  lookUpClaim?: ClaimLookup;
  /** For a plan that must also see what its own report did. */
  lookUpClaimAgain?: ClaimLookup;
  lookUpClass?: { isClass: boolean };
  readHostRecords?: [DesiredBinding, Host][];
  report?: { refusal?: ErrorBody };
  applyClaim?: ClaimAnswer;
  adoptClaim?: ClaimAnswer;
  /** `wanted` is the class as the feed has it afterwards. */
  applyClass?: { wanted?: DesiredClass } | { refusal: ErrorBody };
  deleteClass?: { refusal?: ErrorBody };
}

/** Steps, and then either a request to plan on from, or a conflict that fails the reconcile so that it is retried. */
export type Unfinished = { steps: Step[] } & ({ request: Request } | { conflict: string });
export type Plan<Result> = Unfinished | { steps: Step[]; result: Result };

/** Pure. It is called again after each request, with the same `desired` and `observed` and one more answer. */
export type Planner<Desired, Observed, Result> = (
  desired: Desired,
  observed: Observed,
  answers: Answers,
) => Plan<Result>;

export const ask = (request: Request): Unfinished => ({ steps: [], request });
export const retryLater = (conflict: string): Unfinished => ({ steps: [], conflict });
export const finish = <const Result>(result: Result, ...steps: Step[]): Plan<Result> => ({ steps, result });
export const after = <P extends Plan<unknown>>(steps: Step[], plan: P): P => ({
  ...plan,
  steps: [...steps, ...plan.steps],
});

export const patch = (on: Target, object: KubeObject, changes: MetadataPatch): Step => ({
  do: 'patchMetadata',
  on,
  object,
  patch: changes,
});
export const remove = (on: Target, object: KubeObject): Step => ({ do: 'delete', on, object });
export const report = (one: Report): Step => ({ do: 'report', report: one });

/** A Kubernetes event for each condition that the object does not have yet. `Ready` repeats `Bound` and `Accepted`. */
export function emitEvents(object: ClaimObject | ClassObject, conditions: Condition[]): Step[] {
  const before = object.status?.conditions ?? [];
  return conditions
    .filter(({ type }) => type !== 'Bound' && type !== 'Accepted')
    .filter(
      ({ type, reason, message }) =>
        !before.some((one) => one.type === type && one.reason === reason && one.message === message),
    )
    .map((condition) => ({ do: 'emitEvent', object, condition }));
}
