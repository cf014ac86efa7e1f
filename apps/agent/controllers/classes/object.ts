import { type DesiredClass, Id } from '#contracts';
import { CLASS_ID, TENANT } from '../../kube/names.js';
import { hasOurSpec, labelOf } from '../../kube/object.js';
import type { ClassObject, ClassSpec } from '../../kube/schemas.js';

/** A label counts only on an object that we made: on a user's, it was copied from somewhere. */
export const classIdOf = (object: ClassObject): string | undefined =>
  object.status?.classId ?? (hasOurSpec(object) ? Id.safeParse(labelOf(object, CLASS_ID)).data : undefined);

/** The object's spec is the truth, and not the ledger's. */
export const objectOwns = ({ managedBy, copy }: DesiredClass): boolean => managedBy === 'object' && !copy;

export const specOf = ({ template, shared }: DesiredClass): ClassSpec => ({ ...template, shared: shared || undefined });

export const labelsOf = ({ id, tenant }: DesiredClass): Record<string, string> => ({
  [CLASS_ID]: id,
  [TENANT]: tenant,
});
