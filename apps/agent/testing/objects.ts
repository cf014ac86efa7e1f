import { type Kind, kinds } from '../kube/kinds.js';
import { BINDING_ID, CLAIM_ID, FINALIZER, HOST_ID, MANAGED } from '../kube/names.js';
import { FIELD_MANAGER, type KubeObject, type Metadata } from '../kube/object.js';
import type { ClaimObject, ClassObject, ClusterObject, HostObject, SecretObject } from '../kube/schemas.js';
import { BMC, ids, MAC, NAMESPACE, TIME } from './desired.js';

/** Metadata, spec and status side by side, which keeps a table's rows short. */
export type Changes<T extends { spec?: object; status?: object }> = Partial<Metadata> & Pick<T, 'spec' | 'status'>;

export const deleting = { deletionTimestamp: TIME };
export const finalized = { finalizers: [FINALIZER] };
export const writtenByAgent = { managedFields: [{ manager: FIELD_MANAGER, fieldsV1: { 'f:spec': {} } }] };
export const applied = { managedFields: [{ manager: 'kubectl', operation: 'Apply', fieldsV1: { 'f:spec': {} } }] };

/** The status of an object whose spec the ledger has taken. */
export const accepted = {
  observedGeneration: 1,
  conditions: [
    { type: 'Accepted', status: 'True' as const, reason: 'Accepted', message: '', lastTransitionTime: TIME },
  ],
};

export const kubeObject = ({ apiVersion, kind }: Kind, name: string, metadata: Partial<Metadata> = {}): KubeObject => ({
  apiVersion,
  kind,
  metadata: { namespace: NAMESPACE, name, uid: 'uid', resourceVersion: '1', generation: 1, ...metadata },
});

export const claimObject = ({ spec, status, ...metadata }: Changes<ClaimObject> = {}): ClaimObject => ({
  ...kubeObject(kinds.claim, 'web', metadata),
  spec,
  status,
});

export const classObject = ({ spec, status, ...metadata }: Changes<ClassObject> = {}): ClassObject => ({
  ...kubeObject(kinds.class, 'small', metadata),
  spec,
  status,
});

export const cluster = (paused: boolean, name = 'prod'): ClusterObject => ({
  ...kubeObject(kinds.cluster, name),
  spec: { paused },
});

export const boundLabels = { [CLAIM_ID]: ids.claim, [HOST_ID]: ids.host, [BINDING_ID]: ids.binding };

/** The BareMetalHost that the agent made for `n1`. */
export const hostObject = ({ spec, status, ...metadata }: Changes<HostObject> = {}): HostObject => ({
  ...kubeObject(kinds.host, 'n1', { labels: { ...boundLabels, ...MANAGED }, ...metadata }),
  spec: { bootMACAddress: MAC, bmc: { address: BMC.address }, ...spec },
  status,
});

export const secret = (name: string, metadata: Partial<Metadata> = {}): SecretObject => ({
  ...kubeObject(kinds.secret, name, metadata),
  data: { password: 'cGFzc3dvcmQ=' },
});
