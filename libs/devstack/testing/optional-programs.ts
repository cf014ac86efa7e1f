import { describe, it } from 'vitest';
import { findProgram, MissingProgramError, type ProgramName } from '../index.js';

export const KUBERNETES: ProgramName[] = ['kube-apiserver', 'kube-controller-manager', 'etcd', 'kubectl'];

/**
 * A `describe` for tests that need optional programs: `const describeK8s = await describeWith(...KUBERNETES)`.
 * Without one of them the suite is skipped under a title that names it; under CI it fails instead.
 */
export async function describeWith(...programs: ProgramName[]): Promise<(title: string, suite: () => void) => void> {
  const paths = await Promise.all(programs.map(findProgram));
  const missing = programs.filter((_, index) => !paths[index]);
  const [first] = missing;
  return (title, suite) => {
    const lacking = `${title} (needs ${missing.join(', ')})`;
    if (!first) describe(title, suite);
    else if (!process.env.CI) describe.skip(lacking, suite);
    else it(lacking, () => Promise.reject(new MissingProgramError(first, [])));
  };
}
