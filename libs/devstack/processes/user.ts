import { execFileSync } from 'node:child_process';

export const isRoot = process.getuid?.() === 0;

let nobody: { uid: number; gid: number } | undefined;

/** Who runs a program that refuses to run as root. Undefined when we are not root. */
export function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (!isRoot) return undefined;
  // On macOS the ids are -2, which `id` prints unsigned and `spawn` wants signed.
  const id = (flag: string): number => Number(execFileSync('/usr/bin/id', [flag, 'nobody'], { encoding: 'utf8' })) | 0;
  return (nobody ??= { uid: id('-u'), gid: id('-g') });
}
