import type { ClaimHost, DesiredBinding } from '#contracts';
import type { HostObject } from '../../kube/schemas.js';
import type { Placed } from '../../ledger/desired.js';
import { aboutBinding } from '../../ledger/reports.js';
import { type Answers, ask, finish, type Plan, report, type Step } from '../../runtime/plan.js';
import { findHostObjects } from './find.js';
import { isDetached, stateOf } from './host-object.js';

/**
 * What uses the machine of a BareMetalHost, if anything does: the agent's one meaning of "in use". With node reuse the
 * provider leaves a Cluster as the consumer, which uses nothing.
 */
export function useOf({ spec }: Pick<HostObject, 'spec'>): string | undefined {
  const { consumerRef, image, customDeploy, externallyProvisioned } = spec ?? {};
  if (consumerRef && consumerRef.kind !== 'Cluster') return `is consumed by ${consumerRef.kind} ${consumerRef.name}`;
  if (image?.url) return 'has an image';
  if (customDeploy?.method) return 'has a custom deploy';
  return externallyProvisioned ? 'is externally provisioned' : undefined;
}

/** It is in use by more than a consumer, which the provider keeps until the deprovisioning has ended. */
export const runsSomething = (object: HostObject): boolean =>
  useOf({ ...object, spec: { ...object.spec, consumerRef: undefined } }) !== undefined;

/**
 * The provider has dropped the image of a Machine that is being deleted, and waits for a deprovisioning that a detached
 * host never does. It stops waiting once the BareMetalHost is gone.
 */
export const holdsUpMachine = (object: HostObject): boolean =>
  object.spec?.consumerRef?.kind === 'Metal3Machine' &&
  !runsSomething(object) &&
  isDetached(object) &&
  stateOf(object) === 'provisioned';

/** What the ledger has of a bound or releasing host. */
export function believedOf({ desired: { claim } }: Placed, { hostId }: DesiredBinding): ClaimHost | undefined {
  const isIt = ({ id }: ClaimHost): boolean => id === hostId;
  return claim.hosts.find(isIt) ?? claim.releasing?.find(isIt);
}

/** Those of the claim's bindings whose hosts are not releasing. */
export function boundBindings({ desired }: Placed): DesiredBinding[] {
  const bound = new Set(desired.claim.hosts.map(({ id }) => id));
  return desired.bindings.filter(({ hostId }) => bound.has(hostId));
}

/** Tells the ledger whether a host is in use, if it believes otherwise. */
export function reportUse(placed: Placed, binding: DesiredBinding, object: HostObject): Step[] {
  const inUse = useOf(object) !== undefined;
  const believed = believedOf(placed, binding)?.inUse ?? false;
  return inUse === believed ? [] : [report({ kind: 'inUse', ...aboutBinding(placed, binding), inUse })];
}

/** The same for all hosts of a claim, by the API server's objects and not the cached ones. */
export function planUseReports(placed: Placed, canHandOff: boolean, answers: Answers): Plan<undefined> {
  if (!placed.desired.handOff || !canHandOff) return finish(undefined);
  if (!answers.listHosts) return ask({ ask: 'listHosts', namespace: placed.placement.namespace });
  if (!answers.readHostRecords) return ask({ ask: 'readHostRecords', bindings: boundBindings(placed) });
  const find = findHostObjects(answers.listHosts, placed.desired);
  const reports = answers.readHostRecords.flatMap(([binding, host]) => {
    const { own } = find(binding, host);
    return own ? reportUse(placed, binding, own) : [];
  });
  return finish(undefined, ...reports);
}
