import { expect, it } from 'vitest';
import { BINDING_ID, HOST_ID } from '../resources/names.js';
import { DETACHED, type HostObject } from './host-object.js';
import { CleaningWitness } from './witness.js';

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
  const witness = new CleaningWitness();
  let before: HostObject | undefined;
  for (const text of history.split(' ')) witness.observe(before, (before = objectOf(text)), text.includes('gap'));
  witness.observe(before, undefined, false);
  expect(witness.isClean(binding)).toBe(isClean);
});
