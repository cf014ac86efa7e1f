import type { DesiredClass } from '#contracts';
import type { ClassObject } from '../../kube/schemas.js';
import { classIdOf } from './object.js';

/** A class, and what the cluster has at its address. */
export interface ClassPair {
  wanted: DesiredClass;
  object: ClassObject | undefined;
  isNamespaceClosed: boolean;
}

/** The target of a move creates classes before claims. Says whether it has them all, or what is in the way of one. */
export function classesShown(pairs: ClassPair[]): boolean | { obstacle: string } {
  for (const { wanted, object, isNamespaceClosed } of pairs) {
    if (!object && isNamespaceClosed) continue;
    if (!object) return false;
    if (classIdOf(object) !== wanted.id) {
      return { obstacle: `another HostClass is in the way at ${wanted.namespace}/${wanted.name}; delete that` };
    }
  }
  return true;
}
