// What events of version 1 left unsaid. This is history: a change here would change what stored events mean.

/** A host could have one maintenance, and one Quarantine or Recovery block; a later event replaced the earlier. */
export const FIRST_BLOCK_IDS = {
  maintenance: '00000000-0000-4000-8000-00000000b001',
  collision: '00000000-0000-4000-8000-00000000b002',
  quarantine: '00000000-0000-4000-8000-00000000b003',
};

/** The warning came a day before a lease's end, or in the last fifth of a shorter lease. */
export function firstWarnAt(expiresAt: string | undefined, at: string): string | undefined {
  if (expiresAt === undefined) return undefined;
  const end = Date.parse(expiresAt);
  return new Date(end - Math.min(86_400_000, Math.floor((end - Date.parse(at)) / 5))).toISOString();
}
