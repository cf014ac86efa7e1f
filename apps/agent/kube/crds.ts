import { z } from 'zod';
import { type Kind, kinds } from './kinds.js';
import { CLUSTERCTL, GROUP, VERSION } from './names.js';
import { ClaimSpec, ClaimStatus, ClassSpec, ClassStatus } from './schemas.js';

type Schema = z.core.JSONSchema.JSONSchema;
const ANYTHING = { 'x-kubernetes-preserve-unknown-fields': true };

/** Kubernetes takes only structural schemas. What they cannot say, such as a union, is left to the broker to check. */
function structural(schema: Schema | boolean): object {
  if (typeof schema === 'boolean') return ANYTHING;
  const { $schema, propertyNames, anyOf, additionalProperties, properties, items, ...rest } = schema;
  if (anyOf) return { ...rest, ...ANYTHING };
  if (properties) {
    const fields = Object.entries(properties).map(([name, field]) => [name, structural(field)] as const);
    return { ...rest, properties: Object.fromEntries(fields) };
  }
  if (items && !Array.isArray(items)) return { ...rest, items: structural(items) };
  return rest.type === 'object' ? { ...rest, ...ANYTHING } : rest;
}

const column = (name: string, type: string, jsonPath: string, priority?: number): object => ({
  name,
  type,
  jsonPath,
  ...(priority && { priority }),
});
const ofReady = (field: string): string => `.status.conditions[?(@.type=="Ready")].${field}`;

interface Definition {
  description: string;
  shortNames: string[];
  labels?: Record<string, string>;
  spec: z.ZodType;
  status: z.ZodType;
  scale?: object;
  columns: object[];
}

export interface Crd {
  apiVersion: string;
  kind: string;
  metadata: { name: string; labels: Record<string, string> };
  spec: object;
}

function crd({ kind, plural }: Kind, definition: Definition): Crd {
  const { description, shortNames, labels, spec, status, scale, columns } = definition;
  // An apply that takes away the last field leaves null, which only a default makes valid.
  // Flux takes an object with no observed generation for healthy.
  const unseen = status.meta({ default: { observedGeneration: -1 } });
  const schema = z
    .object({ spec: spec.meta({ default: {} }).optional(), status: unseen.optional() })
    .describe(description);
  const version = {
    name: VERSION,
    served: true,
    storage: true,
    subresources: { status: {}, ...(scale && { scale }) },
    additionalPrinterColumns: [...columns, column('Age', 'date', '.metadata.creationTimestamp')],
    schema: { openAPIV3Schema: structural(z.toJSONSchema(schema)) },
  };
  return {
    apiVersion: kinds.crd.apiVersion,
    kind: kinds.crd.kind,
    metadata: { name: `${plural}.${GROUP}`, labels: { 'app.kubernetes.io/part-of': 'hostledger', ...labels } },
    spec: {
      group: GROUP,
      scope: 'Namespaced',
      names: { kind, plural, singular: kind.toLowerCase(), shortNames, categories: ['hostledger'] },
      versions: [version],
    },
  };
}

export const crds: Crd[] = [
  crd(kinds.claim, {
    description: "A tenant's request for physical hosts, all or none",
    shortNames: ['bmclaim'],
    labels: { [CLUSTERCTL]: '' },
    spec: ClaimSpec,
    status: ClaimStatus,
    scale: { specReplicasPath: '.spec.count', statusReplicasPath: '.status.hostCount' },
    columns: [
      column('Phase', 'string', '.status.phase'),
      column('Count', 'integer', '.spec.count'),
      column('Hosts', 'integer', '.status.hostCount'),
      column('Ready', 'string', ofReady('status')),
      column('Reason', 'string', ofReady('reason')),
      column('Pool', 'string', '.metadata.labels.hostledger\\.io/pool'),
      column('Cluster', 'string', '.spec.clusterName', 1),
      column('Class', 'string', '.spec.classRef.name', 1),
      column('Expires', 'string', '.status.expiresAt'),
      column('Managed-By', 'string', '.status.managedBy', 1),
    ],
  }),
  crd(kinds.class, {
    description: 'A named template for claims',
    shortNames: ['hclass'],
    spec: ClassSpec,
    status: ClassStatus,
    columns: [
      column('Tenant', 'string', '.status.tenant'),
      column('Pool', 'string', '.spec.pool'),
      column('Shared', 'boolean', '.spec.shared'),
      column('Copy', 'boolean', '.status.copy'),
      column('Ready', 'string', ofReady('status')),
    ],
  }),
];
