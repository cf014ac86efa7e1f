import type { KubeObject } from './object.js';

/** An entry that is undefined is removed. */
export type Entries = Record<string, string | undefined>;

export interface MetadataPatch {
  labels?: Entries;
  annotations?: Entries;
  /** Whether the object has our finalizer. */
  finalizer?: boolean;
}

/** The annotations that an object will have after a patch, since a patch applies only to the version that was read. */
export function withAnnotations<T extends KubeObject>(object: T, changes: Entries): T {
  const entries = Object.entries({ ...object.metadata.annotations, ...changes });
  const annotations = Object.fromEntries(
    entries.flatMap(([key, value]) => (value === undefined ? [] : [[key, value]])),
  );
  return { ...object, metadata: { ...object.metadata, annotations } };
}
