export const FIELD_MANAGER = 'hostledger';
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

interface ManagedFields {
  manager?: string;
  operation?: string;
  fieldsV1?: { 'f:spec'?: object; 'f:metadata'?: { 'f:labels'?: object } };
}

export interface Metadata {
  name: string;
  /** Absent on a Namespace or a CRD. */
  namespace?: string;
  uid: string;
  resourceVersion: string;
  generation?: number;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
  ownerReferences?: { apiVersion: string }[];
  creationTimestamp?: string;
  deletionTimestamp?: string;
  managedFields?: ManagedFields[];
}

export interface KubeObject {
  apiVersion: string;
  kind: string;
  metadata: Metadata;
}

/** Where an object is, or would be. */
export interface Address {
  namespace?: string;
  name: string;
}

export const keyOf = ({ namespace, name }: Address): string => `${namespace}/${name}`;

export const labelOf = (object: KubeObject | undefined, key: string): string | undefined =>
  object?.metadata.labels?.[key];
type Annotated = { metadata: Pick<Metadata, 'annotations'> };
export const annotationOf = (object: Annotated | undefined, key: string): string | undefined =>
  object?.metadata.annotations?.[key];
export const hasAnnotation = (object: Annotated | undefined, key: string): boolean =>
  annotationOf(object, key) !== undefined;
export const isDeleting = (object: KubeObject | undefined): boolean => object?.metadata.deletionTimestamp !== undefined;

const managers = ({ metadata }: KubeObject): ManagedFields[] => metadata.managedFields ?? [];

export const hasOurSpec = (object: KubeObject): boolean =>
  managers(object).some(({ manager, fieldsV1 }) => manager === FIELD_MANAGER && fieldsV1?.['f:spec']);

/** Somebody applied a manifest, on the client's side or the server's, as against editing the object. */
export const isApplied = (object: KubeObject): boolean =>
  hasAnnotation(object, LAST_APPLIED) ||
  managers(object).some(({ operation, fieldsV1 }) => operation === 'Apply' && fieldsV1?.['f:spec']);

/** The label stands in an applied manifest, so its tool would set it again after every correction. */
export const declaresLabel = (object: KubeObject, key: string): boolean =>
  (annotationOf(object, LAST_APPLIED)?.includes(`"${key}":`) ?? false) ||
  managers(object).some(
    ({ operation, fieldsV1 }) => operation === 'Apply' && `f:${key}` in (fieldsV1?.['f:metadata']?.['f:labels'] ?? {}),
  );

/** Equal as JSON: the order of keys and undefined fields make no difference. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || Array.isArray(a) !== Array.isArray(b)) return false;
  const fields = (value: object): [string, unknown][] => Object.entries(value).filter(([, one]) => one !== undefined);
  const [left, right] = [fields(a), new Map(fields(b))];
  return left.length === right.size && left.every(([key, value]) => sameJson(value, right.get(key)));
}
