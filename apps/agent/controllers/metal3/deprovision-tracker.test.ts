import { expect, it } from 'vitest';
import { BINDING_ID, HOST_ID } from '../../kube/names.js';
import type { HostObject } from '../../kube/schemas.js';
import { DETACHED } from './host-object.js';
import { DeprovisionTracker } from './deprovision-tracker.js';

const binding = { hostId: 'h', bindingId: 'b', hostVersion: 1, handedOff: true };

/** A state, and after it what else is so. */
function objectOf(text: string): HostObject {
  const [state, ...flags] = text.split('+');
  const when = <T>(flag: string, value: T) => (flags.includes(flag) ? value : undefined);
  const labels = { [HOST_ID]: 'h', [BINDING_ID]: 'b' };
  const metadata = { name: 'n', uid: 'u', resourceVersion: '1', labels, deletionTimestamp: when('deleted', 'now') };
  return {
    apiVersion: 'metal3.io/v1alpha1',
    kind: 'BareMetalHost',
    metadata: { ...metadata, annotations: when('detached', { [DETACHED]: '' }) },
    spec: { automatedCleaningMode: when('disabled', 'disabled'), image: when('image', { url: 'x' }) },
    status: { provisioning: { state }, errorType: when('error', 'provisioning error') },
  };
}

it.for([
  ['provisioned deprovisioning available', true],
  ['provisioned deprovisioning deprovisioning available available+deleted deleting+deleted', true],
  ['provisioned deprovisioning+disabled available provisioned deprovisioning available', true],
  ['provisioned deprovisioning available preparing available', true],
  ['inspecting preparing available', false],
  ['available available', false],
  ['provisioned available', false],
  ['deprovisioning deprovisioning available', false],
  ['provisioned deprovisioning+disabled deprovisioning available', false],
  ['provisioned deprovisioning deprovisioning+detached available', false],
  ['provisioned deprovisioning available+error', false],
  ['provisioned deprovisioning+deleted deleting+deleted', false],
  ['provisioned deprovisioning available available+image available', false],
  ['provisioned deprovisioning available inspecting available', false],
  ['provisioned deprovisioning available available+gap', false],
] as const)('after %s, clean is %s', ([history, isClean]) => {
  const tracker = new DeprovisionTracker();
  let before: HostObject | undefined;
  for (const text of history.split(' ')) tracker.observe(before, (before = objectOf(text)), text.includes('gap'));
  tracker.observe(before, undefined, false);
  expect(tracker.isClean(binding)).toBe(isClean);
});
